"""Moves a guest's matches to the account that they have signed in to."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver

from accounts.merging import Games, StillPlaying
from accounts.models import User
from accounts.signals import counting_games, merging
from games.live import facade
from games.models import Case, Match, MatchPlayer, Reflex
from games.referee.commands import Expel


@receiver(counting_games)
def _count(guest: User, user: User, **_: Any) -> Games:
    movable = _movable_seats(guest, user).count()
    return Games(movable, shared=MatchPlayer.objects.filter(user=guest).count() - movable)


@receiver(merging)
def _move(guest: User, user: User, **_: Any) -> None:
    # A live table knows the seat by the guest's id, and its match is recorded under that.
    if MatchPlayer.objects.filter(Q(user=guest) | Q(holder=guest), match__status=Match.Status.OPEN).exists():
        raise StillPlaying
    seats = _movable_seats(guest, user)
    Reflex.objects.filter(user=guest, match__in=seats.values("match")).update(user=user)
    seats.update(user=user)
    MatchPlayer.objects.filter(holder=guest).update(holder=user)
    # Cases follow the games, or signing in would be a way to lose them. A duplicate report is dropped.
    alike = Case.objects.filter(match=OuterRef("match"))
    about_user = alike.filter(user=user, reporter=OuterRef("reporter"))
    Case.objects.filter(~Exists(about_user), user=guest).exclude(reporter=user).update(user=user)
    by_user = alike.filter(user=OuterRef("user"), reporter=user)
    Case.objects.filter(~Exists(by_user), reporter=guest).exclude(user=user).update(reporter=user)
    # If the store is down, a seat that nobody returns to is given up in time anyway.
    player = str(guest.pk)
    transaction.on_commit(lambda: facade.apply_wherever_seated(player, Expel(player)), robust=True)


def _movable_seats(guest: User, user: User) -> QuerySet[MatchPlayer]:
    own_matches = MatchPlayer.objects.filter(user=user).values("match")
    return MatchPlayer.objects.filter(user=guest).exclude(match__in=own_matches)
