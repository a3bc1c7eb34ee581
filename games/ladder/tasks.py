"""The task that pairs the queue."""

from celery import shared_task
from django.utils import timezone

from games.ladder.matchmaking import run_wave


@shared_task
def pair() -> None:
    """Queued whenever someone joins, and by beat each second. Any number may run at once."""
    run_wave(timezone.now())
