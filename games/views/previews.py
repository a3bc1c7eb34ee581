"""The pictures that a link to the site, a table or a match unfurls with."""

from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.database import release_connection
from accounts.limits import Limit
from games.models import Match
from games.replays import cache as kept
from games.replays import pictures
from games.replays.summary import result
from games.replays.worker import RETRY_AFTER, Busy, Worker

PODIUM = 4
DRAWINGS = Limit("previews", 30)
FRESH_FOR = 3600  # seconds

_worker = Worker(places=8)


@require_safe
def site(request: HttpRequest) -> HttpResponse:
    return _picture(request, "site", {"pharaoh": _art("games/art/pharaoh.svg")})


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    """The same for every table, so that it tells nobody which codes are in use."""
    return _picture(request, "site", {"pharaoh": _art("games/art/pharaoh.svg"), "is_invitation": True})


@require_safe
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    found = get_object_or_404(Match.objects.with_players(), id=match_id)
    players = found.seated
    shown, sentence = players[:PODIUM], result(found, players)
    width = pictures.WIDTH // max(len(shown), 2)
    seats = [
        {
            "player": player,
            "points": str(player.slaps_won - player.false_slaps).replace("-", "\N{MINUS SIGN}"),
            "x": width * column + width // 2,
            "portrait": _art(player.portrait),
            "size": pictures.size_to_fit(player.labelled_name, width, 52),
        }
        for column, player in enumerate(shown)
    ]
    context = {
        "seats": seats,
        "is_decided": found.status == Match.Status.FINISHED,
        "has_points": bool(found.setup["rules"].get("target")),
        "sentence": sentence,
        "size": pictures.size_to_fit(sentence, pictures.WIDTH, 56),
        "mark": _art("games/art/mark.svg"),
    }
    return _picture(request, "match", context, lasting=found.status != Match.Status.OPEN)


@cache
def _art(name: str) -> str:
    found = finders.find(name) or finders.find("games/art/mark.svg")
    return pictures.embedded(Path(str(found)).read_bytes())


def _picture(
    request: HttpRequest, name: str, context: dict[str, object], lasting: bool = True
) -> HttpResponse:
    drawing = pictures.fit_for_xml(render_to_string(f"games/previews/{name}.html", context))
    release_connection()

    def draw() -> bytes:
        if DRAWINGS.spend(request):
            raise Busy
        return _worker.run(pictures.rasterise, drawing.encode)

    try:
        with kept.fetch(f"picture {drawing}", draw) as picture:
            response = HttpResponse(picture.read(), content_type="image/png")
    except Busy:
        return HttpResponse(status=429, headers={"Retry-After": str(RETRY_AFTER)})
    patch_cache_control(response, private=True, max_age=FRESH_FOR if lasting else 0)
    return response
