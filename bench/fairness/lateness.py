"""Notes when the benchmark's own processes ran late, so that their delays are not taken for the server's."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence

Span = tuple[float, float]  # in seconds, on the machine's monotonic clock
_BEAT, _NOTICED = 0.005, 0.010


async def watch(note: Callable[[Span], object]) -> None:
    while True:
        due = time.monotonic() + _BEAT
        await asyncio.sleep(_BEAT)
        if (now := time.monotonic()) - due > _NOTICED:
            note((due, now))


def overlaps(in_order: Sequence[Span], start: float, end: float) -> bool:
    after = bisect_left(in_order, (end, 0))
    return any(stall_end > start for _, stall_end in in_order[max(after - 3, 0) : after])
