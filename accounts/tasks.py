"""The periodic work on accounts."""

from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User

GUESTS_KEPT = timedelta(days=90)
# Each batch is one short transaction, and a run leaves a backlog to the next rather than hold up a worker.
BATCH = 100
BATCHES = 50


@shared_task
def clear_away() -> None:
    clear_away_at(timezone.now())


def clear_away_at(now: datetime) -> None:
    """Delete the guests who stopped coming, and the sessions that have expired."""
    _delete(User.objects.filter(is_guest=True, is_staff=False, last_seen__lt=(now - GUESTS_KEPT).date()))
    _delete(Session.objects.filter(expire_date__lt=now))


def _delete(rows: QuerySet[Any]) -> None:
    for _ in range(BATCHES):
        batch = list(rows.values_list("pk", flat=True)[:BATCH])
        if not batch:
            return
        rows.filter(pk__in=batch).delete()
