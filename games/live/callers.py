"""Finds out who has opened a socket."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.core.cache import cache
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest
from redis import RedisError

from accounts.addresses import client_address
from accounts.models import User

_REMEMBERED = 3600  # seconds


class Caller(NamedTuple):
    user: User | None
    session: str  # a digest, which is no use as a cookie
    address: str


class _Breaker:
    """Once the database has failed, one caller at a time waits for it. The rest fail at once."""

    def __init__(self) -> None:
        self._is_down = False
        self._trying = threading.Lock()

    def ask(self, query: Callable[[], object]) -> object:
        with ExitStack() as stack:
            if self._is_down:
                if not self._trying.acquire(blocking=False):
                    raise OperationalError("The database is down.")
                stack.callback(self._trying.release)
            try:
                answer = query()
            except DatabaseError:
                self._is_down = True
                raise
            self._is_down = False
            return answer


_database = _Breaker()


def digest(session_key: str | None) -> str:
    return hashlib.sha256((session_key or "").encode()).hexdigest()[:32]


def identify(request: HttpRequest) -> Caller:
    """While the database is down, someone who connected lately is still known, and so keeps their game.

    For anyone else it then raises DatabaseError.
    """
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    session, address = digest(key), client_address(request)
    if not key:
        return Caller(None, session, address)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        found = _database.ask(lambda: auth.get_user(request))
    except DatabaseError:
        if user := _recall(session):
            return Caller(user, session, address)
        raise
    if not isinstance(found, User):
        return Caller(None, session, address)
    if not found.is_banned:
        with suppress(RedisError):
            known = {
                f"session:{session}": found.pk,
                f"caller:{found.pk}": (session, found.username, found.is_guest),
            }
            cache.set_many(known, _REMEMBERED)
    return Caller(found, session, address)


def _recall(session: str) -> User | None:
    user_id = cache.get(f"session:{session}")
    latest_session, name, is_guest = cache.get(f"caller:{user_id}", ("", "", True))
    return User(pk=user_id, username=name, is_guest=is_guest) if latest_session == session else None


def forget(user_id: int) -> None:
    cache.delete(f"caller:{user_id}")
