"""The periodic upkeep that an operator can switch on."""

import logging
import sqlite3

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts import site
from ers_site import backups
from ers_site.hosting import upkeep

logger = logging.getLogger(__name__)

_BUSY = "backing_up"
_AFTER_FAILURE = 3600  # seconds


@shared_task
def back_up() -> None:
    kept = site.current().backups_kept
    if kept and backups.has_the_database(settings.DATA_DIR) and cache.add(_BUSY, 1, _AFTER_FAILURE):
        try:
            upkeep.back_up_if_due(settings.DATA_DIR, kept, timezone.now())
        except (OSError, sqlite3.Error) as error:
            logger.error("The daily backup failed, and is tried again in an hour: %s", error)
        else:
            cache.delete(_BUSY)


@shared_task
def remove_old() -> None:
    if days := site.current().days_kept:
        upkeep.remove_older_than(days, timezone.now())
