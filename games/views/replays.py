"""Replays: to download, to play, and to open from a file."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Match, Replay
from games.replays import file, opening
from games.replays.serving import gzipped_json, replay_file
from games.replays.showing import gzipped_show
from games.replays.verifying import DoesNotHold
from games.throttling import Budget

# Working a show out takes time in proportion to the game's length, and it costs accordingly.
SHOWS = Budget("shows", 600)
CARDS_A_UNIT = 500
OPENINGS = Budget("openings", 10)


@require_safe
def download(request: HttpRequest, match_id: str) -> HttpResponse:
    return replay_file(request, get_object_or_404(Replay, match_id=match_id))


@require_safe
@cache_control(private=True)
def show(request: HttpRequest, match_id: str) -> HttpResponse:
    """A match has a replay only once it has ended, so this never tells a hand that is in play."""
    match = get_object_or_404(Match.objects.only("cards_laid"), id=match_id, replay__isnull=False)
    if wait := SHOWS.spend(request, 1 + match.cards_laid // CARDS_A_UNIT):
        return _too_soon(wait)
    players = list(match.players.select_related("user").order_by("seat"))
    return gzipped_json(request, gzipped_show(file.read(bytes(match.replay.gzipped)), players))


@require_http_methods(["GET", "HEAD", "POST"])
def open_file(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/replay/open.html", {"limit": opening.OPENED_BYTES})
    if wait := OPENINGS.spend(request):
        return _too_soon(wait)
    try:
        return gzipped_json(request, opening.open_upload(request.read))
    except opening.Busy:
        return _too_soon(opening.PATIENCE)
    except file.Unreadable as error:
        return JsonResponse({"message": str(error)}, status=422)
    except DoesNotHold as error:
        return JsonResponse({"message": f"{_('The replay does not hold.')} {error}"}, status=422)


def _too_soon(wait: int) -> HttpResponse:
    message = _("That was too many replays at once. Try again in a minute.")
    return JsonResponse({"message": message}, status=429, headers={"Retry-After": str(wait)})
