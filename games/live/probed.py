"""A socket whose round trip the server keeps measuring."""

import asyncio
import math
import secrets
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from msgspec import Struct

from accounts.models import User
from games.live import protocol
from games.live.background import spawn
from games.live.protocol import Close
from games.live.store.clock import monotonic_ms
from games.referee import scoring, timing


class ProbedConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Only one probe is out at a time, so one stall spoils one sample."""

    def __init__(self) -> None:
        super().__init__()
        self.socket = secrets.token_hex(8)
        self.round_trip = 0
        self.is_closed = False
        self._samples: list[int] = []
        self._probe: tuple[str, float] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def user(self) -> User | None:
        user = self.scope["user"]
        return user if user.is_authenticated else None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.is_closed = True
            self._set_timer(None)
            self.clean_up()

    def clean_up(self) -> None:
        """Runs however the socket ends, also on an error or a cancellation."""

    # Channels' own versions of these two wait for the shared database thread, which would stall every socket.
    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def send_text(self, text: str) -> None:
        # Daphne raises when the peer has begun to close, a moment before it tells us so.
        if not self.is_closed:
            with suppress(Disconnected):
                await self.send(text)

    async def send_frame(self, frame: Struct) -> None:
        await self.send_text(protocol.write(frame))

    async def hang_up(self, why: Close) -> None:
        if not self.is_closed:
            self.is_closed = True
            await self.close(int(why))

    async def probe(self) -> None:
        self._probe = secrets.token_hex(8), monotonic_ms()
        self._set_timer(timing.LEASE, lambda: spawn(self.hang_up(Close.SILENT)))
        await self.send_frame(protocol.Probe(self._probe[0]))

    async def take_pong(self, pong: protocol.Pong) -> bool:
        """Returns whether it answers the probe that is out."""
        if self._probe is None or pong.probe != self._probe[0]:
            return False
        took, self._probe = math.ceil(monotonic_ms() - self._probe[1]), None
        self._samples = [*self._samples, took][-timing.PROBES_KEPT :]
        self.round_trip = scoring.round_trip(self._samples)
        if len(self._samples) < timing.PROBES_KEPT:
            await self.probe()
        else:
            self._set_timer(timing.PROBE_INTERVAL - took, lambda: spawn(self.probe()))
        return True

    def _set_timer(self, ms: int | None, then: Any = None) -> None:
        if self._timer:
            self._timer.cancel()
        if ms is not None and not self.is_closed:
            self._timer = asyncio.get_running_loop().call_later(ms / 1000, then)
