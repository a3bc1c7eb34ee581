"""Work that runs on the event loop with nobody waiting for it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from games.live.tables import NoTable
from games.outages import OUTAGES

logger = logging.getLogger(__name__)

# The loop holds its tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_report)
    return task


def _report(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    if isinstance(error, OUTAGES):
        logger.info("%s", error)  # the sweep reports an outage once, rather than every table
    elif error and not isinstance(error, NoTable):
        logger.error("Background work failed", exc_info=error)
