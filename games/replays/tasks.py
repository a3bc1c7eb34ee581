"""The tasks that record finished matches."""

from celery import shared_task
from django.utils import timezone

from games.replays.recording import record_match
from games.replays.sweeping import sweep_matches


@shared_task
def record(match_id: str) -> None:
    record_match(match_id)


@shared_task
def sweep() -> None:
    sweep_matches(timezone.now())
