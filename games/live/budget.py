"""How many messages a socket may send."""


class Budget:
    """It refills at `rate` a second, up to three seconds' worth."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: int, now_ms: float) -> None:
        self._rate = rate
        self._left = 3.0 * rate
        self._at = now_ms

    def spend(self, now_ms: float) -> bool:
        """Returns whether there was a message left."""
        self._left = min(self._left + (now_ms - self._at) * self._rate / 1000, 3 * self._rate) - 1
        self._at = now_ms
        return self._left >= 0
