"""Notices when this process's event loop did not run, so that the time is held against no player."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.live.store.clock import monotonic_ms

BEAT = 10  # ms, like all times here
_TOLERANCE = 3  # a timer is this late on an idle machine too
# A frame takes no more turns of the loop than this to get between the wire and its consumer, and a turn
# never spans two beats. A stall at any other time held nothing up.
TURNS = 4


class Mark(NamedTuple):
    at: float
    beat: int


class _Stall(NamedTuple):
    beat: int  # the one that it made late
    start: float
    end: float


class Stalls:
    def __init__(self) -> None:
        self._stalls: deque[_Stall] = deque(maxlen=256)
        self._beats, self._due = 0, float("inf")
        self._users = 0
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Keeps the timer running during the block. It stops when no block is open."""
        self._users += 1
        if self._users == 1:
            self._tick()
        try:
            yield
        finally:
            self._users -= 1
            if not self._users and self._timer:
                self._timer.cancel()
                self._due = float("inf")

    def _tick(self) -> None:
        self.beat(monotonic_ms())
        self._timer = asyncio.get_running_loop().call_later(BEAT / 1000, self._tick)

    def beat(self, now: float) -> None:
        self._stalls.extend(self._running(now))
        self._beats, self._due = self._beats + 1, now + BEAT

    def _running(self, now: float) -> list[_Stall]:
        return [_Stall(self._beats + 1, self._due, now)] if now - self._due > _TOLERANCE else []

    def mark(self, now: float) -> Mark:
        """Call it as a frame is sent."""
        return Mark(now, self._beats)

    def unsent(self, sent: Mark, now: float) -> int:
        """The ms by which stalls may have delayed the sending of this frame."""
        return self.lost(sent, now, reading=False)

    def lost(self, sent: Mark | None, now: float, *, reading: bool = True) -> int:
        """The ms by which stalls may have delayed the frame `sent`, and the answer being read now."""
        total = 0.0
        oldest = sent.beat if sent else self._beats - TURNS
        for stall in (*self._running(now), *self._since(oldest)):
            held_sending = sent and stall.beat <= sent.beat + TURNS
            if held_sending or (reading and stall.beat > self._beats - TURNS + 1):
                total += stall.end - max(stall.start, sent.at if sent else stall.start)
        return round(total)

    def _since(self, beat: int) -> Iterator[_Stall]:
        for stall in reversed(self._stalls):
            if stall.beat <= beat:
                return
            yield stall


STALLS = Stalls()


async def read_what_waits() -> None:
    """Returns once every frame that had reached this process has reached its consumer."""
    for _ in range(TURNS):
        await asyncio.sleep(0)
