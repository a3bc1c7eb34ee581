"""The browser's translations. A page names them by language and content, so that a browser may keep them."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

_YEAR = 365 * 24 * 3600
_view = JavaScriptCatalog.as_view(packages=["games"])


@cache
def _version(language: str) -> str:
    digest = hashlib.sha256(settings.STATIC_URL.encode())
    for folder in settings.LOCALE_PATHS:
        for path in folder.glob(f"{language}/LC_MESSAGES/djangojs.mo"):
            digest.update(path.read_bytes())
    return f"{language}-{digest.hexdigest()[:12]}"


def version(request: HttpRequest) -> dict[str, str]:
    """A context processor."""
    return {"catalog_version": _version(get_language())}


@gzip_page
@conditional_page
def script(request: HttpRequest) -> HttpResponseBase:
    response = _view(request)
    if request.GET.get("v") == _version(get_language()):
        patch_cache_control(response, private=True, max_age=_YEAR, immutable=True)
    else:  # another release made the page, or the language has changed since
        patch_cache_control(response, no_cache=True)
    return response
