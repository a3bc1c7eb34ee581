"""Slows down an address that keeps trying table codes which do not exist."""

from django.conf import settings
from django.core.cache import cache

_WINDOW = 60  # seconds, from the first miss


def is_throttled(address: str) -> bool:
    return bool(cache.get(f"misses:{address}", 0) >= settings.MAX_MISSED_CODES)


def note_miss(address: str) -> None:
    try:
        cache.incr(f"misses:{address}")
    except ValueError:
        cache.add(f"misses:{address}", 1, _WINDOW)
