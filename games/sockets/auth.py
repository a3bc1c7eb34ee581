"""Finds out who has opened a socket, and closes their sockets when they may no longer act."""

import hashlib
import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.core.cache import cache
from django.db import OperationalError, connection
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import site, tokens
from accounts.guests import is_member
from accounts.models import Token, User
from accounts.signals import revoked, shut_out, site_changed
from games.live import facade
from games.live.notices import OUTSIDERS, Expulsion
from games.outages import OUTAGES, first_line

logger = logging.getLogger(__name__)

_REMEMBERED = 3600  # seconds


class Caller(NamedTuple):
    user: User | None
    session: str  # a digest, which is no use as a cookie
    address: str
    scopes: tuple[str, ...] | None = None  # of the token that they came with, if they did


class _CircuitBreaker:
    """Once the database has failed, one caller at a time waits for it. The rest fail at once."""

    def __init__(self) -> None:
        self.is_down = False
        self._trying = threading.Lock()

    def ask(self, query: Callable[[], object]) -> object:
        with ExitStack() as stack:
            if self.is_down:
                if not self._trying.acquire(blocking=False):
                    raise OperationalError("The database is down.")
                stack.callback(self._trying.release)
            try:
                answer = query()
            except OUTAGES:
                self.is_down = True
                raise
            self.is_down = False
            return answer

    def check_aside(self) -> None:
        """Find out whether the database is back, without keeping the caller waiting."""
        if not self._trying.locked():
            threading.Thread(target=self._check, daemon=True).start()

    def _check(self) -> None:
        with suppress(*OUTAGES), closing(connection):
            self.ask(User.objects.exists)


_database = _CircuitBreaker()


def digest(session_key: str | None) -> str:
    return hashlib.sha256((session_key or "").encode()).hexdigest()[:32]


class MembersOnly(Exception):
    """The site is private."""


def identify(request: HttpRequest, address: str) -> Caller:
    """Finds who opened a socket. If the site admits no guests, a guest counts as signed out.

    Raises MembersOnly, BadToken, or the database's error during an outage.
    """
    caller = _find(request, address)
    chosen = site.known() if _database.is_down else site.current()
    if chosen.admits_guests or is_member(caller.user):
        return caller
    if chosen.is_private:
        raise MembersOnly
    return caller._replace(user=None)


def _find(request: HttpRequest, address: str) -> Caller:
    """While the database is down, someone who connected lately is still known, and so keeps their game.

    For anyone else it then raises the database's error. Raises BadToken too.
    """
    if tokens.is_sent(request) and isinstance(
        token := _database.ask(lambda: tokens.sent_with(request)), Token
    ):
        return Caller(token.user, digest(token.digest), address, tuple(token.scopes))
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    session = digest(key)
    if not key:
        return Caller(None, session, address)
    # A player's turn could run out in the seconds that it takes to fail again.
    if _database.is_down and (user := _recall(session)):
        _database.check_aside()
        return Caller(user, session, address)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        found = _database.ask(lambda: auth.get_user(request))
    except OUTAGES:
        if user := _recall(session):
            return Caller(user, session, address)
        raise
    if not isinstance(found, User):
        return Caller(None, session, address)
    if not found.is_banned:
        with suppress(*OUTAGES):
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


@receiver(shut_out)
def _close_every_socket(user_id: int, **_: Any) -> None:
    _expel(Expulsion(user_id, None, User.objects.banned().filter(pk=user_id).exists()))


@receiver(user_logged_out)
def _close_that_browsers_sockets(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user and user.pk:
        _expel(Expulsion(user.pk, digest(request.session.session_key)))


@receiver(revoked)
def _close_that_tokens_sockets(user_id: int, **token: Any) -> None:
    _expel(Expulsion(user_id, digest(token["digest"])))


@receiver(site_changed)
def _close_outsiders_sockets(chosen: site.Site, **_: Any) -> None:
    _expel(Expulsion(OUTSIDERS, None, guests=not chosen.admits_guests, visitors=chosen.is_private))


def _expel(expulsion: Expulsion) -> None:
    try:
        cache.delete(f"caller:{expulsion.user_id}")
        facade.close_sockets(expulsion)
    except OUTAGES as error:
        logger.warning(
            "The open sockets of user %s were not closed: %s", expulsion.user_id, first_line(error)
        )
