"""The boards of the daily and of survival, personal bests and streaks."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games import caching
from games.ladder.standings import Board
from solo.courses import SURVIVAL_PILES
from solo.models import Device, Entry, Mode, Run

SURVIVAL = "survival"
DEVICES = (Device.KEY, Device.TOUCH, Device.MOUSE)
MANY_DAILIES = 1000
_PILE = 1_000_000  # in a survival's order, one pile outweighs any time


class Field(NamedTuple):
    """Where a daily stands among all of its day's, guests' too."""

    place: int
    players: int
    slower: int

    @property
    def share_beaten(self) -> int:
        return 100 * self.slower // max(self.players - 1, 1)


class Streak(NamedTuple):
    current: int
    longest: int


def board(name: str, device: str = "") -> Board[Entry]:
    """`name` is SURVIVAL or a day."""
    entries = Entry.objects.filter(board=name, device=device).select_related("run")
    shown = entries.only("user", "order", "run__time_ms", "run__taken", "run__device")
    return Board(
        f"runs:{name}:{device}",
        shown,
        "order",
        False,
        lambda entry: (entry.run.time_ms or 0, entry.run.taken),
    )


def _entries(run: Run) -> Iterator[Entry]:
    if run.mode == Mode.DAILY:
        name, order = run.day.isoformat(), run.time_ms or 0
    elif run.mode == Mode.SURVIVAL and run.taken:
        name, order = SURVIVAL, (SURVIVAL_PILES - run.taken) * _PILE + (run.time_ms or 0)
    else:
        return
    for device in ["", run.device] if run.device in DEVICES else [""]:
        yield Entry(board=name, device=device, user_id=run.user_id, run=run, order=order)


def enter(run: Run) -> None:
    """Put a finished run on its boards, where it is a member's best."""
    entries = list(_entries(run))
    if not (entries and run.is_scored) or run.user.is_guest:
        return
    held = Entry.objects.filter(user_id=run.user_id, board=entries[0].board)
    best = dict(held.values_list("device", "order"))
    better = [entry for entry in entries if entry.order < best.get(entry.device, entry.order + 1)]
    key = ["user", "board", "device"]
    Entry.objects.bulk_create(
        better, update_conflicts=True, update_fields=["run", "order"], unique_fields=key
    )


def enter_anew(user: User) -> None:
    """Work the user's entries out from all their runs."""
    Entry.objects.filter(user=user).delete()
    runs = scored(user.pk).filter(mode__in=(Mode.DAILY, Mode.SURVIVAL))
    entries = [] if user.is_guest else [entry for run in runs for entry in _entries(run)]
    worst_first = sorted(entries, key=lambda entry: -entry.order)
    Entry.objects.bulk_create({(entry.board, entry.device): entry for entry in worst_first}.values())


def scored(user_id: int) -> QuerySet[Run]:
    """Without their piles."""
    runs = Run.objects.filter(user_id=user_id, is_scored=True, ended_at__isnull=False)
    return runs.defer("stored_course", "stored_piles")


def personal_best(user_id: int, mode: str, focus: str = "") -> Run | None:
    order = ("-taken", "time_ms") if mode == Mode.SURVIVAL else ("time_ms",)
    return scored(user_id).filter(mode=mode, focus=focus, taken__gt=0).order_by(*order, "started_at").first()


def field_of(run: Run) -> Field:
    """On a day with many dailies, the latest of them may not be counted yet."""
    dailies = Run.objects.filter(day=run.day, mode=Mode.DAILY, is_scored=True, time_ms__isnull=False)
    in_order: Any = dailies.order_by("time_ms").values_list("time_ms", flat=True)
    times: array[int] = caching.recent(
        f"dailies:{run.day}",
        lambda: array("I", in_order),
        lambda times: len(times) > MANY_DAILIES,
    )
    quicker, not_slower = bisect_left(times, run.time_ms or 0), bisect_right(times, run.time_ms or 0)
    is_missing = quicker == not_slower
    return Field(quicker + 1, len(times) + is_missing, len(times) - not_slower)


def streak(user_id: int, today: date) -> Streak:
    """Days in a row with a finished daily. It stands until a whole day has gone by without one."""
    dailies = Run.objects.filter(user_id=user_id, mode=Mode.DAILY, day__lte=today, ended_at__isnull=False)
    days = list(dailies.order_by("-day").values_list("day", flat=True))
    lengths = [len(list(row)) for _, row in groupby(day.toordinal() + back for back, day in enumerate(days))]
    is_alive = days and days[0] >= today - timedelta(1)
    return Streak(lengths[0] if is_alive else 0, max(lengths, default=0))
