"""Matches, past and present."""

import gzip
from collections.abc import Sequence

import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.models import Match, MatchPlayer, Replay
from games.referee.public import Presence, Room, SeatView, View
from games.referee.setup import Setup

PAGE_SIZE = 25


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    matches = Match.objects.visible_to(request.user).filter(status=Match.Status.FINISHED).with_players()
    page = Paginator(matches, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "games/matches.html", {"page": page})


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    games = Match.objects.filter(kind=Match.Kind.RANKED, status=Match.Status.OPEN).with_players()
    return render(request, "games/watch.html", {"games": games[:PAGE_SIZE]})


@require_safe
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    """Whoever has a match's link may see it: the id cannot be guessed."""
    match = get_object_or_404(Match.objects.defer("deal"), id=match_id)
    players = list(match.players.select_related("user").order_by("seat"))
    context = {
        "match": match,
        "players": players,
        "start_view": msgspec.to_builtins(_start_view(match, players)),
        "replay_url": reverse("replay", args=[match.id])
        if Replay.objects.filter(match=match).exists()
        else None,
    }
    return render(request, "games/match.html", context)


def _start_view(match: Match, players: Sequence[MatchPlayer]) -> View:
    """The table before the deal, with the names that a replay does not keep."""
    present = Presence(connected=True, away=False, gone=False, round_trip=0, lagging=False)
    seats = tuple(
        SeatView(f"seat-{player.seat}", player.name, player.bot or None, player.rating_before, 0, present)
        for player in players
    )
    room = Room(None, msgspec.convert(match.setup, Setup), seats, starting=False, minutes=0)
    return View("", match.table_kind, "waiting", 0, room, None)


@require_safe
@vary_on_headers("Accept-Encoding")
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    gzipped = bytes(get_object_or_404(Replay, match_id=match_id).gzipped)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzipped, content_type="application/json", headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(gzipped), content_type="application/json")
