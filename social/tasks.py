"""The periodic work on challenges and open tables."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from social import open_tables
from social.models import Challenge

CHALLENGES_KEPT = timedelta(days=7)  # for moderators


@shared_task
def clear_away() -> None:
    Challenge.objects.filter(lapses_at__lt=timezone.now() - CHALLENGES_KEPT).delete()
    open_tables.clear_away()
