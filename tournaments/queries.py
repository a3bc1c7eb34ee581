"""Finds tournaments: for the lists, the home page, a profile, and by code."""

from collections.abc import Iterable
from typing import Any, Final

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from accounts.models import User
from games.matches import parent_pages
from tournaments.models import Entrant, Tournament

LISTED: Final = 20  # of those that are still to be joined or played
PAST: Final = 10  # in each list of results

Status = Tournament.Status


def reachable() -> QuerySet[Tournament]:
    """Whoever has a tournament's link may see it: the id cannot be guessed."""
    return Tournament.objects.filter(is_closed=False)


def _public() -> QuerySet[Tournament]:
    return reachable().filter(is_public=True).exclude(organiser__in=User.objects.banned())


def with_sizes(some: Iterable[Tournament]) -> list[Tournament]:
    """Gives each its `size`, the number of its players."""
    if not (listed := list(some)):
        return []
    entrants = Entrant.objects.filter(tournament__in=listed).exclude(state=Entrant.State.REMOVED)
    sizes = dict(entrants.values_list("tournament").annotate(Count("pk")))
    for tournament in listed:
        tournament.size = sizes.get(tournament.pk, 0)
    return listed


def coming() -> list[Tournament]:
    """Those in play, and then the soonest."""
    unfinished = _public().filter(status__in=(Status.OPEN, Status.RUNNING))
    return list(unfinished.order_by("-status", F("starts_at").asc(nulls_last=True))[:LISTED])


def finished() -> list[Tournament]:
    winner = Entrant.objects.filter(tournament=OuterRef("pk"), place=1)
    played = _public().filter(Exists(winner), status=Status.FINISHED)
    return list(played.order_by("-ends_at")[:PAST])


def _of_user(user_id: int) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(user=user_id).exclude(state=Entrant.State.REMOVED).values("tournament")
    organised = Tournament.objects.filter(organiser=user_id).values("pk")
    return reachable().filter(pk__in=entered.union(organised))


def own(user_id: int) -> QuerySet[Tournament]:
    return _of_user(user_id).order_by("-created_at")


def for_home(user_id: int | None) -> list[Tournament]:
    """The user's unfinished ones, and the recurring arena that is on now or is next."""
    mine = list(own(user_id).exclude(status=Status.FINISHED)[:2]) if user_id else []
    recurring = (
        reachable().filter(is_public=True, status__in=(Status.OPEN, Status.RUNNING)).exclude(schedule=None)
    )
    return with_sizes(mine + [each for each in recurring.order_by("starts_at")[:1] if each not in mine])


def results_of(user_id: int) -> list[Entrant]:
    placed = Entrant.objects.filter(user=user_id, tournament__is_public=True, tournament__is_closed=False)
    return list(placed.exclude(place=None).select_related("tournament").order_by("-id")[:PAST])


def of_match(match_id: str, user_id: int | None) -> Tournament | None:
    """A replay's link is passed around, and must not lead strangers to an unlisted tournament."""
    may_see = Q(is_public=True) | Q(pk__in=_of_user(user_id or 0))
    return reachable().filter(may_see, games__match=match_id).first()


def at_table(code: str) -> Tournament | None:
    return reachable().filter(games__match__table_code=code).first()


@receiver(parent_pages.unknown_code)
def _follow_code(code: str, user_id: int | None, **_: Any) -> str | None:
    """A code is short enough to guess, so one that is spent leads only those who took part."""
    found = reachable().filter(code=code).first() or at_table(code)
    if found is None:
        return None
    is_open = found.code == code and found.status != Status.FINISHED
    is_theirs = user_id is not None and _of_user(user_id).filter(pk=found.pk).exists()
    return reverse("tournament", args=[found.pk]) if is_open or is_theirs else None
