"""Offers a guest who signs in to an existing account to bring their games along."""

from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest

from accounts import signals
from accounts.guests import signed_in
from accounts.models import User

_SESSION_KEY = "former_guest"


class Games(NamedTuple):
    """What a guest has played."""

    movable: int
    shared: int  # The account has a seat in these too, and cannot have two.


class Offer(NamedTuple):
    guest: User
    games: Games


class StillPlaying(Exception):
    """The guest's games cannot move until the one in play has ended."""


def remember(request: HttpRequest, guest: User) -> None:
    """Notes in the session which guest this browser was. That is the only proof of owning their games.

    Call it after signing in, which empties the session.
    """
    request.session[_SESSION_KEY] = guest.pk


def forget(request: HttpRequest) -> None:
    request.session.pop(_SESSION_KEY, None)


def offer_for(request: HttpRequest) -> Offer | None:
    """The games that this browser's former guest could bring along, if there are any.

    A banned guest gets no offer, because moving the games deletes the guest, and the ban with them.
    """
    if _SESSION_KEY not in request.session:
        return None
    guest = User.objects.filter(pk=request.session[_SESSION_KEY], is_guest=True, is_active=True).first()
    if guest is None or guest.is_banned:
        return None
    answers: list[tuple[Any, Any]] = signals.counting_games.send(User, guest=guest, user=signed_in(request))
    games = Games(sum(each.movable for _, each in answers), sum(each.shared for _, each in answers))
    return Offer(guest, games) if games.movable else None


@transaction.atomic
def merge(guest: User, user: User) -> None:
    """Give the guest's games to the user, and delete the guest. Safe to repeat. Raises StillPlaying."""
    locked = User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first()
    if locked and not locked.is_banned:
        signals.merging.send(User, guest=locked, user=user)
        locked.delete()
