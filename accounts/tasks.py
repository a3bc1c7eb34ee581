"""The periodic work on accounts."""

import threading
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts import mail
from accounts.models import Mail, User

GUESTS_KEPT = timedelta(days=90)
MAIL_KEPT = timedelta(days=7)
# Each batch is one short transaction, and a run leaves a backlog to the next rather than hold up a worker.
BATCH = 100
BATCHES = 50

_sending = threading.Lock()


@shared_task
def send_mail() -> None:
    """A process makes one run at a time, so runs do not pile up behind a server that hangs."""
    if _sending.acquire(blocking=False):
        try:
            mail.send_due(timezone.now)
        finally:
            _sending.release()


@shared_task
def clear_away() -> None:
    clear_away_at(timezone.now())


def clear_away_at(now: datetime) -> None:
    """Delete the guests who stopped coming, the sessions that have expired, and old mail."""
    delete_in_batches(
        User.objects.filter(is_guest=True, is_staff=False, last_seen__lt=(now - GUESTS_KEPT).date())
    )
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
    delete_in_batches(Mail.objects.filter(created_at__lt=now - MAIL_KEPT))


def delete_in_batches(rows: QuerySet[Any]) -> None:
    for _ in range(BATCHES):
        batch = list(rows.values_list("pk", flat=True)[:BATCH])
        if not batch:
            return
        rows.filter(pk__in=batch).delete()
