"""Celery's in-memory broker, made to wake the worker when a task is queued.

The stock one is polled: polling often enough for a bot costs an idle server over 1% of a core.
"""

import threading
from typing import Any

from kombu.transport import memory

# One is enough, since a process has one worker.
_queued = threading.Event()


class Channel(memory.Channel):
    def _put(self, *args: Any, **kwargs: Any) -> None:
        super()._put(*args, **kwargs)
        _queued.set()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        # Cleared before looking, so that a task queued just after the look still ends the wait.
        _queued.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            _queued.wait(timeout)
            super().drain_events(connection, timeout=0)
