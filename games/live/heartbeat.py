"""Tells every process whether beat and a worker are running."""

from datetime import datetime, timedelta

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

PATIENCE = timedelta(seconds=5)
_KEY = "pulse"


def beat(now: datetime) -> None:
    cache.set(_KEY, now, timeout=None)


def last() -> datetime | None:
    """When a worker last ran the task that beat queues each second."""
    seen: datetime | None = cache.get(_KEY)
    return seen


def is_alive(now: datetime) -> bool:
    seen = last()
    return seen is not None and now - seen < PATIENCE


@shared_task(name="games.live.tasks.show_pulse")
def beat_now() -> None:
    beat(timezone.now())
