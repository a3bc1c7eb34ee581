"""The list of friends, and the buttons that change it."""

from collections.abc import Sequence
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.models import User
from accounts.names import isolated
from accounts.preferences import avatar_of
from games.ladder.profile import records_against
from games.models import Match, Pool
from games.views.acts import Done, act, check_rate
from social import friends, lists, presence, rooms
from social.models import Choices

BRIEF: Final = 5  # people on the home page
FRIENDS_A_PAGE: Final = 15


def player_named(name: str) -> User:
    if player := User.objects.find(name[:100]):
        return player
    raise ValidationError(_("No player has that name."))


def _with_rows(user_id: int, people: lists.Lists, **named: Sequence[int]) -> dict[str, Any]:
    """Each list of user ids as rows. A request from someone who is banned is left out."""
    rows = people.rows([each for ids in named.values() for each in ids])
    rivals = [each for each, row in rows.items() if row.tie in ("friend", "")]
    for each, record in records_against(user_id, rivals).items():
        rows[each].record = record
    shown = {each: row for each, row in rows.items() if not (row.tie == "asking" and row.user.is_banned)}
    return {name: [shown[each] for each in ids if each in shown] for name, ids in named.items()}


def _brief_lists(user_id: int | None) -> dict[str, Any]:
    if user_id is None:
        return {}
    people = lists.Lists(user_id)
    own = people.friends()[:BRIEF]
    recent = people.recent_opponents()[: max(BRIEF - len(own), 2)]
    found = _with_rows(user_id, people, friends=own, requests=people.received(), recent=recent)
    return found | {"requests": found["requests"][:BRIEF]}


def ties_of(viewer_id: int | None, player: User) -> dict[str, Any]:
    found = player.rooms.filter(is_closed=False).order_by("id")
    if viewer_id == player.pk:
        return {"rooms": found}
    return {
        "row": lists.rows(viewer_id, [player])[0],
        "rooms": [room for room in found.filter(is_unlisted=False) if rooms.admits(room, viewer_id)],
        "is_signed_in": viewer_id is not None,
        "back": reverse("player", args=[player.username]),
    }


def _all_lists(request: HttpRequest) -> dict[str, Any]:
    if (user_id := request.user.pk) is None:
        return {}
    people = lists.Lists(user_id)
    page = Paginator(people.friends(), FRIENDS_A_PAGE).get_page(request.GET.get("page"))
    others = {"requests": people.requests(), "recent": people.recent_opponents(), "blocked": people.blocked()}
    found = _with_rows(user_id, people, friends=list(page), **others)
    found["blocked"].sort(key=lambda row: row.user.name_key)
    return found | {"page": page}


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    context = _all_lists(request) | {"challengers": Choices.Challengers.choices}
    if isinstance(request.user, User):
        choices = Choices.of(request.user.pk)
        context |= {
            "choices": choices,
            "token": friends.invitation(choices),
            "rooms": request.user.rooms.order_by("id"),
        }
    return render(request, "social/friends.html", context)


@require_safe
@never_cache
def full_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "social/parts/lists.html", _all_lists(request))


@require_safe
@never_cache
def brief_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "social/parts/brief.html", _brief_lists(request.user.pk))


@require_safe
@never_cache
def ties(request: HttpRequest, name: str) -> HttpResponse:
    return render(
        request,
        "social/parts/ties.html",
        ties_of(request.user.pk, User.objects.find_or_404(name)),
    )


@require_safe
@never_cache
def after_match(request: HttpRequest, match_id: str) -> HttpResponse:
    """What a table's results add about the people whom the viewer has just played."""
    match = Match.objects.filter(id=match_id, players__user=request.user.pk or 0).first()
    people = User.objects.filter(seats__match=match_id).exclude(pk=request.user.pk or 0).order_by("name_key")
    others = lists.rows(request.user.pk, list(people)) if match else []
    if not (match and others):
        return HttpResponse(status=204)
    has_rematch = match.pool in (Pool.DUEL, Pool.SPRINT) and match.kind == "ranked"
    aliases = dict(match.players.exclude(alias="").values_list("user", "alias"))
    named = [(row, aliases.get(row.user.pk, row.user.username)) for row in others]
    context = {"match": match, "others": named, "has_rematch": has_rematch and others[0].may_challenge}
    return render(request, "social/parts/after_match.html", context)


def _ask(request: HttpRequest, other: User, *, is_invited: bool = False) -> str:
    user = ensure_player(request)
    check_rate(request, "friend")
    name = {"name": isolated(other.username)}
    if friends.ask(user, other, is_invited=is_invited):
        return _("You and %(name)s are now friends.") % name
    return _("You asked %(name)s to be your friend.") % name


@act
def ask(request: HttpRequest) -> Done:
    return Done(_ask(request, player_named(request.POST.get("name", ""))))


@act
def change_tie(request: HttpRequest, how: str) -> Done:
    other = player_named(request.POST.get("name", ""))
    if not isinstance(request.user, User):
        raise ValidationError(_("Sign in first."))
    {"part": friends.part, "block": friends.block, "unblock": friends.unblock}[how](request.user, other)
    return Done(
        _("%(name)s is blocked, and is not told.") % {"name": isolated(other.username)}
        if how == "block"
        else ""
    )


@act
def save_choices(request: HttpRequest) -> Done:
    challengers = request.POST.get("challengers")
    if challengers not in Choices.Challengers.values or not isinstance(request.user, User):
        raise ValidationError(_("Choose who may challenge you."))
    chosen = {"challengers": challengers, "is_hidden": "is_hidden" in request.POST}
    Choices.objects.update_or_create(user=request.user, defaults=chosen)
    presence.nudge(request.user.friendships.values_list("friend", flat=True), presence.FRIENDS)
    return Done(_("Saved."))


@act
def new_invitation(request: HttpRequest) -> Done:
    """A visitor gets their first link in this way."""
    if isinstance(request.user, User):
        Choices.objects.get_or_create(user=request.user)
        Choices.objects.filter(user=request.user).update(links_revoked=F("links_revoked") + 1)
        return Done(_("You have a new link, and the old one no longer works."), reverse("friends"))
    ensure_player(request)
    return Done(go_to=reverse("friends"))


def _inviter(token: str) -> User:
    if (user := friends.inviter(token)) and not user.is_banned:
        return user
    raise Http404


@require_safe
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    try:
        inviter = _inviter(token)
    except Http404:
        return render(request, "social/no_invitation.html", status=404)
    is_friend = friends.are_friends(request.user.pk or 0, inviter.pk)
    context = {"inviter": inviter, "avatar": avatar_of(inviter), "token": token, "is_friend": is_friend}
    return render(request, "social/invitation.html", context)


@act
def accept_invitation(request: HttpRequest, token: str) -> Done:
    return Done(_ask(request, _inviter(token), is_invited=True), reverse("friends"))
