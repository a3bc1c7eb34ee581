"""Shares a figure that is slow to count between requests and processes, for a short time."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.core.cache import cache

from games.outages import OUTAGES

T = TypeVar("T")

KEPT = 30  # seconds
_RENEWED_AFTER = 20


def recent(key: str, count: Callable[[], T], is_large: Callable[[T], bool]) -> T:
    """What `count` gives, or gave at most KEPT seconds ago if that was large. A small one is always exact.

    One caller renews it before it expires, so a crowd does not count it all at once. It needs no cache.
    """
    key = f"recent:{key}"
    with suppress(*OUTAGES):
        held: tuple[float, T] | None = cache.get(key)
        if held and (time.time() < held[0] or not cache.add(f"{key}:renewing", True, KEPT - _RENEWED_AFTER)):
            return held[1]
    counted = count()
    if is_large(counted):
        with suppress(*OUTAGES):
            cache.set(key, (time.time() + _RENEWED_AFTER, counted), KEPT)
    return counted
