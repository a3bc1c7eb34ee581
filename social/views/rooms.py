"""A room's page, the way to its table, and what its owner can do."""

from contextlib import suppress
from typing import Final

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import ensure_player
from accounts.limits import is_over_limit
from accounts.models import User
from accounts.preferences import portrait_of
from games.matches import parent_pages
from games.matches.start import why_closed
from games.models import Match
from games.outages import OUTAGES
from games.views.acts import Done, act, check_rate
from games.views.tables import refuse
from social import rooms
from social.models import Room

GAMES_SHOWN: Final = 10


def _room(slug: str) -> Room:
    return get_object_or_404(Room.objects.select_related("owner"), links=slug.casefold())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, slug: str) -> HttpResponse:
    room = _room(slug)
    is_owner = request.user.pk == room.owner_id
    if not rooms.admits(room, request.user.pk):
        context = {"room": room, "is_owner": is_owner}
        return render(
            request,
            "social/closed_room.html" if room.is_closed else "games/not_admitted.html",
            context,
            status=403,
        )
    if request.method == "POST":
        return _enter(request, room)
    if slug != room.slug:
        return redirect(room)
    present = 0  # a number, since only friends may see who is online
    with suppress(*OUTAGES):
        table = rooms.live_table(room)
        present = sum(bool(seat.socket) for seat in table.seats) if table else 0
    scores = rooms.recent_scores(room)
    people = User.objects.only("username", "name_key", "preferences", "owner").in_bulk(
        [score.user_id for score in scores]
    )
    context = {
        "room": room,
        "is_owner": is_owner,
        "setup": rooms.setup_of(room),
        "present": present,
        "scores": [
            (score, user, portrait_of(user)) for score in scores if (user := people.get(score.user_id))
        ],
    }
    return render(request, "social/room.html", context)


@require_safe
@never_cache
def games(request: HttpRequest, slug: str) -> HttpResponse:
    """The room's page fetches them once it is shown."""
    if not rooms.admits(room := _room(slug), request.user.pk):
        raise PermissionDenied
    # Counting them would take as long as listing their ids.
    ids = list(rooms.games(room).order_by("-created_at", "-id").values_list("id", flat=True))
    shown = Paginator(ids, GAMES_SHOWN).get_page(request.GET.get("page"))
    matches = list(Match.objects.filter(id__in=list(shown)).with_players())
    return render(request, "social/parts/room_games.html", {"page": shown, "matches": matches})


def _enter(request: HttpRequest, room: Room) -> HttpResponse:
    user = ensure_player(request)
    if user.is_banned:
        return refuse(request, "banned")
    if table := rooms.table_to_join(room):
        code = table.code
    elif cause := why_closed():
        return refuse(request, cause)
    elif is_over_limit(request, "table"):
        return render(request, "429.html", status=429)
    else:
        code = rooms.open_table(room, user)
    parent_pages.remember(request, code, parent_pages.Home(room.get_absolute_url(), room.name))
    # A waiting room seats whoever comes. A game or its results must be asked to.
    return redirect(reverse("table", args=[code]) + ("#sit" if table and table.match else ""))


@act
def create(request: HttpRequest) -> Done:
    if not isinstance(request.user, User):
        raise ValidationError(_("Only a member can keep a room."))
    check_rate(request, "room")
    room = rooms.create(
        request.user, request.POST.get("name", "")[:200], is_unlisted="is_unlisted" in request.POST
    )
    return Done(go_to=room.get_absolute_url())


@act
def manage(request: HttpRequest, slug: str, how: str) -> Done:
    room = Room.objects.filter(links=slug).first()
    if room is None and how == "delete":  # a second click
        return Done(go_to=reverse("friends"))
    room = room or _room(slug)
    if room.owner_id != request.user.pk or room.is_closed:
        raise PermissionDenied
    if how == "delete":
        rooms.delete(room)
        return Done(_("The room is deleted."), reverse("friends"))
    if how == "reset":
        rooms.reset_score(room)
    else:
        Room.objects.filter(pk=room.pk).update(is_for_friends=how == "lock")
    return Done(go_to=room.get_absolute_url())
