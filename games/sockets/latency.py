"""Measures each socket's round trip with probes, and closes one that stops answering."""

import asyncio
import logging
import math
import secrets
from collections import deque
from typing import Protocol

from games.live.background import spawn
from games.live.store.clock import monotonic_ms
from games.referee import scoring, timing
from games.sockets import protocol
from games.sockets.consumer import Consumer
from games.sockets.device_clock import DeviceClock
from games.sockets.protocol import Close

logger = logging.getLogger(__name__)

_SHORTEST_SLEEP = 5  # ms; probes that go out together wake the process once
_EARLY = 100  # ms, since the probe itself went out a little late


class Probed(Protocol):
    is_closed: bool

    async def wake(self) -> None:
        """It must not wait for anything."""


class ProbeTimer:
    """One timer for every socket of a process.

    Each socket keeps to the times that it began with. Otherwise every stall would bunch probes for good.
    """

    def __init__(self, interval: int = timing.PROBE_INTERVAL) -> None:
        self._interval = interval
        self._queue: deque[tuple[float, Probed]] = deque()
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: Probed) -> None:
        self._queue.append((monotonic_ms() + self._interval, socket))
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
                self._queue.append((due + self._interval, socket))
                try:
                    await socket.wake()
                except Exception:
                    logger.exception("A socket could not be probed")


class ProbedConsumer(Consumer):
    """Only one probe is out at a time, so one stall spoils one sample."""

    timer = ProbeTimer()
    opening_probes = timing.PROBES_KEPT  # sent one after another, to know the round trip at once

    def __init__(self) -> None:
        super().__init__()
        self.socket = secrets.token_hex(8)
        self.round_trip = 0
        self.device_clock = DeviceClock()
        self._samples: list[int] = []
        self._probe: tuple[str, float] | None = None

    async def start_probing(self) -> None:
        self.timer.add(self)
        await self._send_probe()

    async def _send_probe(self) -> None:
        self._probe = secrets.token_hex(8), monotonic_ms()
        await self.send_frame(protocol.Probe(self._probe[0]))

    async def take_pong(self, pong: protocol.Pong) -> bool:
        """Returns whether it answers the probe that is out."""
        if self._probe is None or pong.probe != self._probe[0]:
            return False
        asked, now, self._probe = self._probe[1], monotonic_ms(), None
        if pong.time is not None:
            self.device_clock.note(pong.time, asked, now)
        took = math.ceil(now - asked)
        self._samples = [*self._samples[1 - timing.PROBES_KEPT :], took]
        self.round_trip = scoring.round_trip(self._samples)
        if len(self._samples) < self.opening_probes:
            await self._send_probe()
        return True

    async def probe_anew(self) -> None:
        """In place of any probe that is out. Its answer comes after all that the client has sent so far."""
        await self._send_probe()

    async def wake(self) -> None:
        if self._probe is None:
            await self._send_probe()
        elif monotonic_ms() - self._probe[1] > timing.LEASE - _EARLY:
            await self.hang_up(Close.SILENT)
