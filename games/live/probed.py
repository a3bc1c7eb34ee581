"""A socket whose round trip the server keeps measuring."""

import asyncio
import math
import secrets
from typing import Any

from games.live import protocol
from games.live.background import spawn
from games.live.guarded import GuardedConsumer
from games.live.protocol import Close
from games.live.store.clock import monotonic_ms
from games.referee import scoring, timing

_GRID = 10  # ms


class ProbedConsumer(GuardedConsumer):
    """Only one probe is out at a time, so one stall spoils one sample."""

    def __init__(self) -> None:
        super().__init__()
        self.socket = secrets.token_hex(8)
        self.round_trip = 0
        self._samples: list[int] = []
        self._probe: tuple[str, float] | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if self._timer:
                self._timer.cancel()

    async def probe(self) -> None:
        self._probe = secrets.token_hex(8), monotonic_ms()
        if self._timer is None:
            self._set_timer()
        await self.send_frame(protocol.Probe(self._probe[0]))

    async def take_pong(self, pong: protocol.Pong) -> bool:
        """Returns whether it answers the probe that is out."""
        if self._probe is None or pong.probe != self._probe[0]:
            return False
        took, self._probe = math.ceil(monotonic_ms() - self._probe[1]), None
        self._samples = [*self._samples[1 - timing.PROBES_KEPT :], took]
        self.round_trip = scoring.round_trip(self._samples)
        if len(self._samples) < timing.PROBES_KEPT:
            await self.probe()
        return True

    def _set_timer(self) -> None:
        # Probes that go out together wake the process once.
        due = (monotonic_ms() + timing.PROBE_INTERVAL) // _GRID * _GRID
        self._timer = asyncio.get_running_loop().call_later((due - monotonic_ms()) / 1000, self._wake)

    def _wake(self) -> None:
        self._set_timer()
        if self._probe is None:
            spawn(self.probe())
        elif monotonic_ms() - self._probe[1] > timing.LEASE - _GRID * 4:
            spawn(self.hang_up(Close.SILENT))
