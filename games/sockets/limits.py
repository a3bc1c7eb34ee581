"""How many sockets one process lets in, and how many messages each may send."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from django.conf import settings

from accounts import site
from games.live import metrics, notices
from games.live.store.base import Store
from games.referee.refusal import Refused


class TokenBucket:
    """It refills at `rate` messages a second, up to three seconds' worth."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: int, now_ms: float) -> None:
        self._rate = rate
        self._left = 3.0 * rate
        self._at = now_ms

    def spend(self, now_ms: float) -> bool:
        """Returns whether there was a message left."""
        self._left = min(self._left + (now_ms - self._at) * self._rate / 1000, 3 * self._rate) - 1
        self._at = now_ms
        return self._left >= 0


class UsersSocket(Protocol):
    async def expel(self, expulsion: notices.Expulsion) -> None: ...


class OpenSockets:
    def __init__(self) -> None:
        self._by_address: Counter[str] = Counter()
        self._by_user: dict[int, list[UsersSocket]] = {}
        self._outsiders: set[UsersSocket] = set()

    def start(self, store: Store) -> None:
        store.subscribe(notices.EXPULSIONS, self._hear)

    def __len__(self) -> int:
        return self._by_address.total()

    @contextmanager
    def from_address(self, address: str) -> Iterator[None]:
        """Raises Refused for one socket too many."""
        if self._by_address[address] >= settings.MAX_SOCKETS_FOR_ADDRESS:
            raise Refused("too_many_sockets", "Your network address has too many sockets open.")
        self._by_address[address] += 1
        try:
            yield
        finally:
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    @contextmanager
    def of_user(self, user_id: int, socket: UsersSocket) -> Iterator[None]:
        """Raises Refused for one socket too many."""
        if len(self._by_user.get(user_id, ())) >= settings.MAX_SOCKETS_FOR_USER:
            raise Refused("too_many_sockets", "You have too many sockets open.")
        self._by_user.setdefault(user_id, []).append(socket)
        try:
            yield
        finally:
            self._by_user[user_id].remove(socket)
            if not self._by_user[user_id]:
                del self._by_user[user_id]

    @contextmanager
    def of_outsider(self, socket: UsersSocket) -> Iterator[None]:
        """Tracks a visitor's or a guest's socket, to close it if the site stops admitting them."""
        self._outsiders.add(socket)
        try:
            yield
        finally:
            self._outsiders.remove(socket)

    async def _hear(self, message: bytes | None) -> None:
        if message:
            expulsion = notices.read_expulsion(message)
            if is_general := expulsion.user_id == notices.OUTSIDERS:
                site.forget()
            for socket in tuple(self._outsiders if is_general else self._by_user.get(expulsion.user_id, ())):
                await socket.expel(expulsion)


OPEN_SOCKETS = OpenSockets()
# Every open page has one of these. They are counted apart, so that they never keep anyone from a game.
IDLE_SOCKETS = OpenSockets()


def start(store: Store) -> None:
    OPEN_SOCKETS.start(store)
    IDLE_SOCKETS.start(store)
    metrics.SOCKETS.set_function(lambda: len(OPEN_SOCKETS) + len(IDLE_SOCKETS))
