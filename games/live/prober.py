"""Wakes every socket of a process for its next probe, on one timer."""

import asyncio
import logging
from collections import deque
from typing import Protocol

from games.live.background import spawn
from games.live.store.clock import monotonic_ms
from games.referee import timing

logger = logging.getLogger(__name__)

_SHORTEST_SLEEP = 5  # ms; probes that go out together wake the process once


class Probed(Protocol):
    is_closed: bool

    async def wake(self) -> None:
        """It must not wait for anything."""


class Prober:
    """Each socket keeps to the times it began with. Otherwise every stall would bunch probes for good."""

    def __init__(self) -> None:
        self._queue: deque[tuple[float, Probed]] = deque()
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: Probed) -> None:
        self._queue.append((monotonic_ms() + timing.PROBE_INTERVAL, socket))
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        while self._queue:
            await asyncio.sleep(max(self._queue[0][0] - monotonic_ms(), _SHORTEST_SLEEP) / 1000)
            await self.wake_due(monotonic_ms())

    async def wake_due(self, now: float) -> None:
        while self._queue and self._queue[0][0] <= now:
            due, socket = self._queue.popleft()
            if not socket.is_closed:
                self._queue.append((due + timing.PROBE_INTERVAL, socket))
                try:
                    await socket.wake()
                except Exception:
                    logger.exception("A socket could not be probed")
