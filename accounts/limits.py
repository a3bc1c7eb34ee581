"""Rate limits, shared by every process that shares the cache.

allauth counts the attempts on its own pages itself, from the same setting.
"""

import math
import re
import time
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def client_address(request: HttpRequest) -> str:
    """The address that limits go by. Only what our own proxies added to X-Forwarded-For is believed."""
    address = ip_address(get_adapter().get_client_ip(request))
    if address.version == 4:
        return str(address)
    # One subscriber has a whole /64.
    return str(getattr(address, "ipv4_mapped", None) or ip_network((address, 64), strict=False))


class Limit(NamedTuple):
    """What one caller may spend in each period."""

    name: str
    size: int
    period: int = 60  # seconds
    # If true, periods are aligned to the clock. Otherwise one begins when the caller first spends.
    by_clock: bool = True

    def spend(self, request: HttpRequest, cost: int = 1) -> int:
        """Charge the request's address. Returns 0 if it may go on, or else the seconds until it may."""
        return self.charge(client_address(request), cost)

    def charge(self, caller: str, cost: int = 1) -> int:
        """Like `spend`, for any key, such as an address or a user."""
        now = time.time()
        began = 0 if self.by_clock else cache.get_or_set(self._key(caller), now, self.period)
        counter, left = self._counter(caller, began or 0, now)
        return 0 if _add(counter, cost, self.period) <= self.size else math.ceil(left)

    def is_used_up(self, caller: str) -> bool:
        began = 0 if self.by_clock else cache.get(self._key(caller), 0)
        counter, _left = self._counter(caller, began, time.time())
        return bool(cache.get(counter, 0) >= self.size)

    def _key(self, caller: str) -> str:
        return f"limit:{self.name}:{self.period}:{caller}"

    def _counter(self, caller: str, began: float, now: float) -> tuple[str, float]:
        """The counter's key and its seconds left. The key names its period, so no count outlasts that."""
        # Another machine's clock may be ahead of ours.
        periods, passed = divmod(max(now - began, 0), self.period)
        return f"{self._key(caller)}:{began}:{periods:.0f}", self.period - passed


def _add(counter: str, cost: int, lifetime: int) -> int:
    while not cache.add(counter, cost, lifetime):
        with suppress(ValueError):  # The counter expired between the two calls.
            total = cache.incr(counter, cost)
            if total == cost:
                # It expired inside `incr`, where Redis makes a new one that has no expiry.
                cache.touch(counter, lifetime)
            return total
    return cost


def is_over_limit(request: HttpRequest, action: str) -> bool:
    return wait_for(request, action) > 0


def wait_for(request: HttpRequest, action: str) -> int:
    """Count one use of an action. Returns 0 if it may go on, or else the seconds until it may.

    Its rates are in ACCOUNT_RATE_LIMITS, and read like "10/h/user,60/5m/ip".
    """
    for rate in filter(None, settings.ACCOUNT_RATE_LIMITS.get(action, "").split(",")):
        if not (parts := re.fullmatch(r"(\d+)/(\d*)([smhd])/(ip|user)", rate.strip())):
            raise ImproperlyConfigured(f"The rate {rate!r} of {action!r} must read like 10/5m/ip.")
        size, count, unit, per = parts.groups()
        caller = client_address(request) if per == "ip" else f"user:{request.user.pk}"
        if wait := Limit(action, int(size), int(count or 1) * _SECONDS[unit], by_clock=False).charge(caller):
            return wait
    return 0


def missed_codes() -> Limit:
    """The limit on how many unknown table codes one address may try."""
    return Limit("missed_codes", settings.MAX_MISSED_CODES, by_clock=False)
