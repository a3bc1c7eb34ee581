"""How the site is doing, for the admin's front page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import TypeVar

from django.db.models import Count

from games.live import facade, heartbeat
from games.models import Case, Match, Pool, QueueEntry
from games.outages import OUTAGES

T = TypeVar("T")

DAYS = 14


@dataclass(frozen=True)
class Overview:
    online: int | None  # None while the store is down
    tables: int
    queues: list[tuple[str, int]]
    days: list[tuple[date, int]]  # games dealt, newest first
    worker_seen: datetime | None
    worker_is_alive: bool
    open_cases: int

    @property
    def busiest(self) -> int:
        return max(games for _, games in self.days)


def overview(now: datetime) -> Overview:
    waiting = dict(QueueEntry.objects.values_list("pool").annotate(Count("pk")))
    today = now.astimezone(UTC).date()
    seen = _unless_down(heartbeat.last)
    return Overview(
        online=_unless_down(lambda: facade.count_connected() + sum(waiting.values())),
        tables=Match.objects.filter(status=Match.Status.OPEN).count(),
        queues=[(str(pool.label), waiting.get(pool, 0)) for pool in Pool],
        days=[(today, _games_on(today)), *days_before(today)],
        worker_seen=seen,
        worker_is_alive=seen is not None and now - seen < heartbeat.PATIENCE,
        open_cases=Case.objects.filter(status=Case.Status.OPEN).count(),
    )


@lru_cache(maxsize=1)
def days_before(today: date) -> list[tuple[date, int]]:
    """A day that is over gains no games, so each process counts these once a day."""
    days = [today - timedelta(days=back) for back in range(1, DAYS)]
    return [(day, _games_on(day)) for day in days]


def _games_on(day: date) -> int:
    start = datetime.combine(day, time(), UTC)
    return Match.objects.filter(created_at__gte=start, created_at__lt=start + timedelta(days=1)).count()


def _unless_down(ask: Callable[[], T]) -> T | None:
    try:
        return ask()
    except OUTAGES:
        return None
