"""The task that pairs the queue."""

from celery import shared_task

from games.ladder.matchmaking import run_waves


@shared_task
def pair() -> None:
    """Queued when people join, and by beat each second."""
    run_waves()
