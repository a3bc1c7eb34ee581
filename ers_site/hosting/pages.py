"""The about, privacy and terms pages, and the logo."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from accounts.site import Site, SitePage
from ers_site import folders
from ers_site.hosting import logos

_YEAR = 365 * 24 * 3600
# HTML in the text stays text, and a link cannot run a script.
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def first_text(kind: str, language: str) -> str:
    """What a page says until the operator writes their own."""
    texts = folders.SHARED / "templates" / "site" / "pages"
    path = texts / f"{kind}.{language}.md"
    return (path if path.exists() else texts / f"{kind}.en.md").read_text(encoding="utf-8").strip()


@require_safe
def page(request: HttpRequest, kind: str) -> HttpResponse:
    """Shows the operator's own text, even in another language, in preference to the default text."""
    own = dict(SitePage.objects.filter(kind=kind).values_list("language", "text"))
    wanted = get_language() or settings.LANGUAGE_CODE
    language = next((each for each in (wanted, *dict(settings.LANGUAGES)) if each in own), wanted)
    context = {
        "kind": SitePage.Kind(kind),
        "written_in": language,
        "text": _markdown.render(own.get(language) or first_text(kind, language)),
    }
    return render(request, "site/page.html", context)


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    picture, digest = Site.objects.values_list("logo", "logo_digest").first() or (b"", "")
    if not digest:
        raise Http404
    response = HttpResponse(bytes(picture), content_type=logos.type_of(bytes(picture)))
    patch_cache_control(response, private=True, max_age=_YEAR if request.GET.get("v") == digest else 0)
    return response
