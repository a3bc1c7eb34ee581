"""What search engines are told."""

from typing import Any, Final
from urllib.parse import urlsplit

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import site
from accounts.site import absolute_url
from games.models import Match
from tournaments.models import Tournament

_PAGES: Final = (
    *("home", "rules", "tutorial", "daily", "survival", "drill", "bots", "leaderboard", "watch", "matches"),
    *("tournaments", "about", "privacy", "terms"),
)
# Private matches and tournaments share their addresses with public ones, so their pages say `noindex`.
_KEPT_OUT: Final = "/t/ /r/ /runs/ /invite/ /join/ /queue/ /friends/ /challenges/ /accounts/ /admin/ /api/"
# These index nothing. They fetch the picture for a link that somebody has shared.
_PREVIEWERS: Final = ("Twitterbot", "facebookexternalhit")
LATEST: Final = 200


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Disallow: /"]
    if not site.known().is_private:
        lines = ["User-agent: *", *(f"Disallow: {path}" for path in _KEPT_OUT.split()), ""]
        lines += [*(f"User-agent: {name}" for name in _PREVIEWERS), "Allow: /", ""]
        lines.append(f"Sitemap: {absolute_url(request, reverse('sitemap'))}")
    return HttpResponse("\n".join([*lines, ""]), content_type="text/plain; charset=utf-8")


class _PublicPages(Sitemap):  # type: ignore[type-arg]
    def __init__(self, address: str) -> None:
        self.protocol, self._domain = urlsplit(address)[:2]

    def get_domain(self, site: Any = None) -> str:
        return self._domain

    def items(self) -> list[str]:
        tournaments = Tournament.objects.filter(is_public=True).order_by("-created_at")
        matches = Match.objects.filter(status=Match.Status.FINISHED, listed=True).order_by("-created_at")
        return [
            *map(reverse, _PAGES),
            *(reverse("tournament", args=[pk]) for pk in tournaments.values_list("pk", flat=True)[:LATEST]),
            *(reverse("match", args=[pk]) for pk in matches.values_list("pk", flat=True)[:LATEST]),
        ]

    def location(self, item: str) -> str:
        return item


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, {"pages": _PublicPages(absolute_url(request, "/"))})
