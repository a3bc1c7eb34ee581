"""The store's clock, read without asking the store."""

import time


def monotonic_ms() -> float:
    return time.monotonic() * 1000


class Clock:
    """Milliseconds since the epoch, carried forward on this process's monotonic clock."""

    def __init__(self) -> None:
        self._offset = time.time() * 1000 - monotonic_ms()

    def now(self) -> int:
        return int(monotonic_ms() + self._offset)

    def correct(self, reading: float, asked: float, answered: float) -> None:
        """Take in a reading made between two monotonic times, moving only as far as it proves us wrong."""
        self._offset = min(max(self._offset, reading - answered), reading - asked)
