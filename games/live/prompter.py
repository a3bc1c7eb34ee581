"""Queues Celery tasks from one thread, because publishing blocks."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app
from kombu.exceptions import OperationalError

from games.live.cues import Cue

logger = logging.getLogger(__name__)

_publisher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="publisher")


def prompt(cue: Cue) -> None:
    """Returns at once. The task can be lost, so each has a time-out or a sweep behind it."""
    _publisher.submit(_publish, cue)


def _publish(cue: Cue) -> None:
    try:
        current_app.send_task(cue.task, cue.args, retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("%s was not queued: %s", cue.task, error)
    except Exception:
        logger.exception("%s was not queued", cue.task)
