"""Reads environment variables, naming the variable when its value is wrong."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since that is how Compose and make pass on a missing one."""
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, lowest: int, highest: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and lowest <= int(value) <= highest):
        raise ImproperlyConfigured(f"{name} must be a number from {lowest} to {highest}, not {value!r}.")
    return int(value)


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {text(name)!r}.")
    return value


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The URL, or "" when unset. An error never repeats the value, which may hold a password."""
    value = text(name)
    if value and not _is_url(value, schemes):
        raise ImproperlyConfigured(f"{name} must be a URL such as {example}.")
    return value


def _is_url(value: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(value)
        return parts.scheme in schemes and "://" in value and parts.port != 0
    except ValueError:
        return False
