"""The leaderboards."""

import math
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.ladder import standings
from games.models import Pool
from games.models.rating import OPPONENTS_NEEDED, PROVISIONAL_GAMES

BOARDS = dict(Pool.choices) | {"hands": _("Fastest hands")}
PERIODS = {"all": _("All time"), "month": _("This month")}


def page_of(
    request: HttpRequest, board: standings.Board[Any], size: int = standings.PAGE_SIZE
) -> dict[str, Any]:
    """The page that the address asks for, among everyone or the viewer's friends, with the viewer's row."""
    if (among := request.GET.get("among", "")) not in ("", "friends"):
        raise Http404
    board = board.among_friends(request.user.pk) if among else board
    ranks = Paginator(range(board.size()), size).get_page(request.GET.get("page"))
    rows = board.rows((ranks.number - 1) * size, size)
    mine = None
    if user_id := request.user.pk:
        mine = next((row for row in rows if row.entrant.user_id == user_id), None) or board.row_of(user_id)
    my_page = math.ceil(mine.rank / size) if mine and mine not in rows else None
    return {"page": ranks, "rows": rows, "mine": mine, "pinned": [mine], "my_page": my_page}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    name, period = request.GET.get("board") or Pool.DUEL, request.GET.get("period") or "all"
    if name not in BOARDS or period not in PERIODS:
        raise Http404
    since = standings.month_start(timezone.now()) if period == "month" else None
    board: standings.Board[Any] = (
        standings.fastest_hands() if name == "hands" else standings.by_rating(name, since=since)
    )
    context = page_of(request, board) | {
        "boards": BOARDS,
        "periods": PERIODS,
        "board": name,
        "period": period,
        "games_needed": PROVISIONAL_GAMES,
        "opponents_needed": OPPONENTS_NEEDED,
        "slaps_needed": standings.ENOUGH_SLAPS,
    }
    return render(request, "games/ladder/leaderboard.html", context)
