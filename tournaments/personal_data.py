"""What becomes of a user's tournaments when they sign in elsewhere, download their data or go."""

from typing import Any

from django.db.models import F, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from accounts.models import User
from tournaments import lifecycle
from tournaments.models import Entrant, Tournament


def _show_again(user: User) -> None:
    Tournament.objects.filter(entrants__user=user).update(due_at=timezone.now(), version=F("version") + 1)


@receiver(signals.merging)
def _move(guest: User, user: User, **_: Any) -> None:
    _show_again(guest)
    guest.entrants.exclude(tournament__entrants__user=user).update(user=user)


def _call_off_what_only_they_can_start(user: User) -> None:
    waiting = user.tournaments.filter(status=Tournament.Status.OPEN, starts_at=None)
    for tournament_id in waiting.values_list("pk", flat=True):
        with lifecycle.changing(tournament_id) as tournament:
            lifecycle.finish(tournament, timezone.now())


@receiver(pre_delete, sender=User)
def _erase(instance: User, **_: Any) -> None:
    """Their results stay, without a name."""
    _call_off_what_only_they_can_start(instance)
    _show_again(instance)
    instance.entrants.filter(tournament__started_at=None).delete()
    instance.entrants.update(alias="")


@receiver(signals.shut_out)
def _leave_on_ban(user_id: int, **_: Any) -> None:
    """From one that has begun, the worker leaves them out for as long as the ban lasts."""
    if user := User.objects.banned().filter(pk=user_id).first():
        _call_off_what_only_they_can_start(user)
        for tournament_id in user.entrants.filter(tournament__status="open").values_list(
            "tournament", flat=True
        ):
            with lifecycle.changing(tournament_id) as tournament:
                tournament.entrants.filter(
                    ~Q(state=Entrant.State.REMOVED), user=user, tournament__status="open"
                ).delete()


@receiver(signals.exporting)
def _export(user: User, **_: Any) -> dict[str, Any]:
    terms = ("id", "name", "format", "length", "rated", "is_public", "status", "created_at", "started_at")
    entries = user.entrants.values(
        "tournament_id", "alias", "state", "seed", "place", name=F("tournament__name")
    )
    return {
        "tournaments_organised": list(user.tournaments.values(*terms)),
        "tournament_entries": list(entries),
    }
