"""The store's clock, read without asking the store."""

import time

_SLEW = 0.01  # how much slower a clock that is ahead of the wall clock runs


def monotonic_ms() -> float:
    return time.monotonic() * 1000


def wall_ms() -> float:
    return time.time() * 1000


class Clock:
    """Milliseconds since the epoch, carried forward on this process's monotonic clock."""

    def __init__(self) -> None:
        self._followed_at = monotonic_ms()
        self._offset = wall_ms() - self._followed_at
        self._earliest = 0

    def now(self) -> int:
        return max(int(monotonic_ms() + self._offset), self._earliest)

    def correct(self, reading: float, asked: float, answered: float) -> None:
        """Take in a reading made between two monotonic times, moving only as far as it proves us wrong."""
        self._offset = min(max(self._offset, reading - answered), reading - asked)

    def follow(self, wall: float) -> None:
        """Jump to a wall time that is ahead, as after a sleep, which stops the monotonic clock.

        A wall time that is behind is approached slowly, since going back would put off every deadline.
        """
        self._earliest, at = self.now(), monotonic_ms()
        self._offset = max(wall - at, self._offset - _SLEW * (at - self._followed_at))
        self._followed_at = at
