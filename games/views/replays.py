"""Replays: to download, to play, and to open from a file."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from accounts.database import release_connection
from accounts.limits import Limit
from games.replays import file, upload
from games.replays.responses import gzipped_json, replay_file
from games.replays.storage import StoredReplay
from games.replays.verifying import DoesNotHold
from games.replays.worker import RETRY_AFTER, Busy

# Preparing a replay takes time in proportion to its length, and whoever sets it off is charged accordingly.
SHOWS = Limit("shows", 600)
CARDS_A_UNIT = 500
OPENINGS = Limit("openings", 10)

View = Callable[..., HttpResponseBase]


class _TooSoon(Exception):
    def __init__(self, wait: int) -> None:
        self.wait = wait


def _spend(limit: Limit, request: HttpRequest, cost: int = 1) -> None:
    if wait := limit.spend(request, cost):
        raise _TooSoon(wait)


def _explaining_refusals(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: str) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except _TooSoon as refusal:
            message = _("That was too many replays at once. Try again in a minute.")
            return JsonResponse({"message": message}, status=429, headers={"Retry-After": str(refusal.wait)})
        except Busy:
            body = {"message": _("The site is busy with other replays. Try again shortly."), "busy": True}
            return JsonResponse(body, status=429, headers={"Retry-After": str(RETRY_AFTER)})
        except file.Unreadable as error:
            return JsonResponse({"message": str(error)}, status=422)
        except DoesNotHold as error:
            return JsonResponse({"message": f"{_('The replay does not hold.')} {error}"}, status=422)

    return answer


def _stored(match_id: str) -> StoredReplay:
    if replay := StoredReplay.find(match_id):
        return replay
    raise Http404


@require_safe
@_explaining_refusals
def download(request: HttpRequest, match_id: str) -> HttpResponseBase:
    return replay_file(request, match_id, _stored(match_id).file())


@require_safe
@cache_control(private=True)
@_explaining_refusals
def show(request: HttpRequest, match_id: str) -> HttpResponseBase:
    """A match has a replay only once it has ended, so this never tells a hand that is in play."""
    replay = _stored(match_id)
    _spend(SHOWS, request)
    return gzipped_json(request, replay.show(lambda: _spend(SHOWS, request, replay.cards // CARDS_A_UNIT)))


@require_http_methods(["GET", "HEAD", "POST"])
@_explaining_refusals
def open_file(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "games/replay/open.html", {"limit": upload.OPENED_BYTES})
    _spend(OPENINGS, request)
    release_connection()
    return gzipped_json(request, upload.open_upload(request.read))
