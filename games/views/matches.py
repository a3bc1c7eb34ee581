"""Matches, past and present."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games.models import Match, Replay
from games.replays.filters import Filters
from games.replays.finding import Page
from games.replays.telling import headline, result, why_void

PAGE_SIZE = 25


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    filters, found = Filters(request.GET), Page([], None)
    if filters.is_valid():
        found = filters.search(request.user.pk).page(PAGE_SIZE, filters.cleaned_data["cursor"])
    return render(
        request, "games/matches.html", {"filters": filters, "page": found, "older": str(found.older)}
    )


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    games = Match.objects.filter(kind=Match.Kind.RANKED, status=Match.Status.OPEN).with_players()
    return render(request, "games/watch.html", {"games": games[:PAGE_SIZE]})


@require_safe
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    """Whoever has a match's link may see it: the id cannot be guessed."""
    match = get_object_or_404(Match.objects.with_players(), id=match_id)
    players = list(match.players.all())
    others = [player for player in players if player.user and player.user != request.user]
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    context = {
        "match": match,
        "players": players,
        "has_replay": Replay.objects.filter(match=match).exists(),
        "may_report": bool(others) and any(player.user == request.user for player in players),
        "headline": headline(players, _linked_card(request, match)),
        "plain_headline": headline(players),
        "result": result(match, players),
        "why_void": why_void(match),
        "address": site + request.get_full_path(),
        "share_url": site + request.path,
        "picture": site + static("games/site/icon-512.png"),
    }
    return render(request, "games/match.html", context)


def _linked_card(request: HttpRequest, match: Match) -> int | None:
    try:
        card = int(request.GET.get("card", ""))
    except ValueError:
        return None
    return card if 0 < card <= match.cards_laid else None
