"""Settings that are well formed, and yet must not be run with."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks


def check_settings(**_: Any) -> list[checks.CheckMessage]:
    return list(_faults())


def _faults() -> Iterator[checks.Error]:
    key, is_public = settings.SECRET_KEY, settings.SECURE_SSL_REDIRECT
    shortest = 50 if is_public else 16
    if len(key) < shortest or len(set(key)) < 5 or key.startswith("django-insecure-"):
        yield checks.Error(
            "SECRET_KEY could be guessed.",
            f"Use {shortest} or more random characters, such as the output of `openssl rand -hex 32`.",
            id="ers.E001",
        )
    if is_public and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        yield checks.Error(
            "ERS_PUBLIC_URL is https, but Slap itself speaks only HTTP.",
            "Set ERS_TRUSTED_PROXIES to the number of proxies in front of it.",
            id="ers.E002",
        )
    if is_public and "*" in settings.ALLOWED_HOSTS:
        yield checks.Error(
            "ERS_ALLOWED_HOSTS lets a public site answer to any name.", "List the names.", id="ers.E003"
        )
