"""Finds out who has opened a socket."""

import hashlib
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest
from redis import RedisError

from accounts.addresses import client_address
from accounts.models import User

_REMEMBERED = 3600  # seconds


class Caller(NamedTuple):
    user: User | None
    session: str  # a digest, which is no use as a cookie
    address: str


def digest(session_key: str | None) -> str:
    return hashlib.sha256((session_key or "").encode()).hexdigest()[:32]


def identify(request: HttpRequest) -> Caller:
    """While the database is down, someone who connected lately is still known, and so keeps their game.

    For anyone else it then raises DatabaseError.
    """
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    session, address = digest(key), client_address(request)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        found = auth.get_user(request)
    except DatabaseError:
        if user := _recall(session):
            return Caller(user, session, address)
        raise
    if not isinstance(found, User):
        return Caller(None, session, address)
    if not found.is_banned:
        with suppress(RedisError):
            known = {f"session:{session}": found.pk, f"caller:{found.pk}": (session, found.username)}
            cache.set_many(known, _REMEMBERED)
    return Caller(found, session, address)


def _recall(session: str) -> User | None:
    user_id = cache.get(f"session:{session}")
    latest_session, name = cache.get(f"caller:{user_id}", ("", ""))
    return User(pk=user_id, username=name, is_guest=True) if latest_session == session else None


def forget(user_id: int) -> None:
    cache.delete(f"caller:{user_id}")
