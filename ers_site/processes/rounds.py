"""Daphne's rounds of its connections, a few at a time. Its own stop every table for milliseconds."""

import asyncio
import logging
import time
from typing import Any

logger = logging.getLogger(__name__)

_AT_ONCE = 50
_CLOSING_TIME = 10  # seconds that an application may outlive its connection

Connections = dict[Any, dict[str, Any]]


async def keep_making_rounds(connections: Connections) -> None:
    while True:
        await asyncio.sleep(1)
        for count, protocol in enumerate(list(connections), 1):
            try:
                look_after(connections, protocol, time.time())
            except Exception:
                logger.exception("A connection could not be looked after")
            if count % _AT_ONCE == 0:
                await asyncio.sleep(0.005)


def look_after(connections: Connections, protocol: Any, now: float) -> None:
    details = connections[protocol]
    task, left_at = details.get("application_instance"), details.get("disconnected")
    if task and task.done():
        del details["application_instance"]
        if not task.cancelled() and (error := task.exception()):
            logger.error("Exception inside application: %s", error, exc_info=error)
            if not left_at:
                protocol.handle_exception(error)
    elif not left_at:
        protocol.check_timeouts()
    elif not task:
        del connections[protocol]
    elif now - left_at > _CLOSING_TIME:
        task.cancel()
