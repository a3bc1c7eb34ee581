"""Measures each socket's round trip with probes and pings, and closes one that stops answering."""

import asyncio
import logging
import math
import secrets
from collections import deque
from typing import Protocol

from django.conf import settings

from games.live.background import spawn
from games.live.store.clock import monotonic_ms
from games.referee import scoring, timing
from games.sockets import pings, protocol
from games.sockets.consumer import Consumer
from games.sockets.device_clock import DeviceClock
from games.sockets.protocol import Close

logger = logging.getLogger(__name__)

_SHORTEST_SLEEP = 10  # ms; probes that go out together wake the process once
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
        self.device_clock = DeviceClock()
        self._samples: list[int] = []
        self._probe: tuple[str, float] | None = None
        self._ping_samples: list[int] = []
        self._ping: tuple[bytes, float] | None = None
        self._has_pinged = False  # along with the latest probe
        self.round_trip = 0
        self.trips: tuple[int, int] | None = None  # by probes and by pings, once two pings are answered

    def _update_round_trip(self) -> None:
        probed = scoring.round_trip(self._samples)
        pinged = scoring.round_trip(self._ping_samples) if len(self._ping_samples) > 1 else None
        self.trips = None if pinged is None else (probed, pinged)
        self.round_trip = scoring.believed_trip(probed, pinged)

    async def start_probing(self) -> None:
        self.timer.add(self)
        await self._send_probe()

    async def _send_probe(self) -> None:
        # Pings cannot matter to a quick socket, and most sockets are.
        self._has_pinged = len(self._samples) < timing.PROBES_KEPT or max(self._samples) > timing.DRAWING
        if self._has_pinged:
            await self._send_ping()
        self._probe = secrets.token_hex(8), monotonic_ms()
        await self.send_frame(protocol.Probe(self._probe[0]))

    async def _send_ping(self) -> None:
        is_possible = pings.EXTENSION in self.scope.get("extensions", {}) and not self.is_closed
        if self.times_slaps and settings.TIME_PINGS and is_possible:
            self._ping = secrets.token_bytes(8), monotonic_ms()
            await self.base_send({"type": pings.PING, "bytes": self._ping[0]})

    def take_ping_answer(self, payload: bytes) -> bool:
        if self._ping is None or payload != self._ping[0]:
            return False
        took, self._ping = int(monotonic_ms() - self._ping[1]), None
        self._ping_samples = [*self._ping_samples[1 - timing.PROBES_KEPT :], took]
        self._update_round_trip()
        return True

    async def take_pong(self, pong: protocol.Pong) -> bool:
        """Returns whether it answers the probe that is out."""
        if self._probe is None or pong.probe != self._probe[0]:
            return False
        asked, now, self._probe = self._probe[1], monotonic_ms(), None
        if pong.time is not None:
            self.device_clock.note(pong.time, asked, now)
        took = math.ceil(now - asked)
        self._samples = [*self._samples[1 - timing.PROBES_KEPT :], took]
        self._update_round_trip()
        if took > timing.DRAWING and not self._has_pinged:
            await self._send_ping()
        if len(self._samples) < self.opening_probes:
            await self._send_probe()
        return True

    async def probe_anew(self) -> None:
        """Sends a probe in place of any unanswered one. Its answer follows all that the client has sent."""
        await self._send_probe()

    async def wake(self) -> None:
        if self._probe is None:
            await self._send_probe()
        elif monotonic_ms() - self._probe[1] > timing.LEASE - _EARLY:
            await self.hang_up(Close.SILENT)
