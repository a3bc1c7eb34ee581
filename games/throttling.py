"""Rate limits that can say how long to wait, which allauth's cannot, and that also count a GET."""

import math
import time
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest

from accounts.addresses import client_address

PERIOD = 60  # seconds


class Budget(NamedTuple):
    """What one address may spend in each minute of the clock, across every process that shares the cache."""

    name: str
    size: int

    def spend(self, request: HttpRequest, cost: int = 1) -> int:
        """0 if the request may go on, or else the seconds until it may."""
        period, passed = divmod(time.time(), PERIOD)
        key = f"budget:{self.name}:{period:.0f}:{client_address(request)}"
        # It outlives its minute, so that it cannot lapse between these two calls.
        cache.add(key, 0, 2 * PERIOD)
        return 0 if cache.incr(key, cost) <= self.size else math.ceil(PERIOD - passed)
