"""The tasks that record finished matches."""

from celery import shared_task
from django.utils import timezone

from games.replays.recording import try_to_record
from games.replays.sweeping import sweep_matches


@shared_task
def record(match_id: str) -> None:
    try_to_record(match_id)


@shared_task
def sweep() -> None:
    sweep_matches(timezone.now())
