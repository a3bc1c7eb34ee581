"""The periodic work on runs."""

from celery import shared_task
from django.utils import timezone

from solo import runs


@shared_task
def close_lapsed() -> None:
    runs.close_lapsed(timezone.now())
