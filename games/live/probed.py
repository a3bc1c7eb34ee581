"""A socket whose round trip the server keeps measuring."""

import math
import secrets

from games.live import protocol, runtime
from games.live.guarded import GuardedConsumer
from games.live.protocol import Close
from games.live.store.clock import monotonic_ms
from games.referee import scoring, timing

_EARLY = 100  # ms, since the probe itself went out a little late


class ProbedConsumer(GuardedConsumer):
    """Only one probe is out at a time, so one stall spoils one sample."""

    def __init__(self) -> None:
        super().__init__()
        self.socket = secrets.token_hex(8)
        self.round_trip = 0
        self._samples: list[int] = []
        self._probe: tuple[str, float] | None = None

    async def start_probing(self) -> None:
        runtime.current_hall().prober.add(self)
        await self._send_probe()

    async def _send_probe(self) -> None:
        self._probe = secrets.token_hex(8), monotonic_ms()
        await self.send_frame(protocol.Probe(self._probe[0]))

    async def take_pong(self, pong: protocol.Pong) -> bool:
        """Returns whether it answers the probe that is out."""
        if self._probe is None or pong.probe != self._probe[0]:
            return False
        took, self._probe = math.ceil(monotonic_ms() - self._probe[1]), None
        self._samples = [*self._samples[1 - timing.PROBES_KEPT :], took]
        self.round_trip = scoring.round_trip(self._samples)
        if len(self._samples) < timing.PROBES_KEPT:
            await self._send_probe()
        return True

    async def wake(self) -> None:
        if self._probe is None:
            await self._send_probe()
        elif monotonic_ms() - self._probe[1] > timing.LEASE - _EARLY:
            await self.hang_up(Close.SILENT)
