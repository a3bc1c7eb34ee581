"""The contract that both stores keep."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence

from msgspec import Struct

from games.live.store.clock import Clock

logger = logging.getLogger(__name__)

# Called with each message on a channel, in order. None means "you may have missed some: reload".
# One slow listener holds up the whole process, so a listener never waits for the store or the database.
Listener = Callable[[bytes | None], Awaitable[None]]


class StoreDown(Exception):
    """The store did not answer. A write that raises this may or may not have happened."""


class Commit(Struct, frozen=True, kw_only=True):
    code: str
    version: int  # one more than the stored version, which is 0 for a table that is not there
    state: bytes | None  # None deletes the table
    deadline: int | None
    message: bytes
    match: str = ""
    log: Sequence[bytes] = ()  # appended to that match's log
    finished: bool = False  # that match now waits to be recorded


def table_channel(code: str) -> str:
    return f"table:{code}"


class Store(ABC):
    """Every method must be called on the loop that ran `open`."""

    def __init__(self) -> None:
        self.clock = Clock()
        self._listeners: dict[str, list[Listener]] = {}
        self._messages: asyncio.Queue[tuple[str, bytes | None]] = asyncio.Queue()

    async def open(self) -> None:
        self._dispatcher = asyncio.create_task(self._dispatch())

    async def close(self) -> None:
        self._dispatcher.cancel()

    @abstractmethod
    async def load(self, code: str) -> bytes | None: ...

    @abstractmethod
    async def codes(self) -> list[str]:
        """The code of every table. This is slow."""

    @abstractmethod
    async def commit(self, commit: Commit) -> bool:
        """Save and then publish, as one step. Returns False, having done neither, if the version is taken."""

    @abstractmethod
    async def overdue(self, now: int) -> list[str]:
        """The tables whose deadline has come, the longest overdue first."""

    @abstractmethod
    async def log(self, match: str, last: int = 0) -> list[bytes]:
        """All its events, or only the `last` so many."""

    @abstractmethod
    async def holds(self, match: str) -> bool:
        """Whether the match has been dealt and not yet forgotten."""

    @abstractmethod
    async def finished(self) -> list[str]:
        """The matches that are over and not yet forgotten."""

    @abstractmethod
    async def forget(self, match: str) -> None:
        """Drop a match's log, once the database has it."""

    @abstractmethod
    async def renew(self, leases: Mapping[str, int]) -> None:
        """Hold each lease until the time given."""

    @abstractmethod
    async def lapsed(self, now: int) -> list[str]: ...

    @abstractmethod
    async def release(self, lease: str) -> None: ...

    @abstractmethod
    async def count_leases(self) -> int: ...

    @abstractmethod
    async def check_in(self, now: int) -> int | None:
        """Note that a process is serving tables. Returns when any last did, or None if the store is new."""

    @abstractmethod
    async def created_at(self) -> int | None:
        """The time of the first check-in. Whatever was stored before then has been lost."""

    @abstractmethod
    async def publish(self, channel: str, message: bytes) -> None: ...

    @abstractmethod
    async def subscribed(self, channels: Sequence[str]) -> set[str]:
        """The channels among these that any process is subscribed to. A dead process has no subscriptions."""

    @abstractmethod
    async def count_subscribed(self, prefix: str) -> int:
        """How many channels with this prefix have a subscriber. This is slow."""

    async def set_clock(self) -> None:  # noqa: B027
        """Bring `clock` into line with the store's own, if it has one."""

    def subscribe(self, channel: str, listener: Listener) -> None:
        """The listener gets None once the subscription holds, and again whenever it had to be remade."""
        self._listeners.setdefault(channel, []).append(listener)
        self._listen(channel)

    def unsubscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel].remove(listener)
        if not self._listeners[channel]:
            del self._listeners[channel]
            self._stop_listening(channel)

    @abstractmethod
    def _listen(self, channel: str) -> None: ...

    def _stop_listening(self, channel: str) -> None:  # noqa: B027
        pass

    def resync_listeners(self) -> None:
        """Tell every listener that it may have missed something."""
        for channel in self._listeners:
            self._post(channel, None)

    def _post(self, channel: str, message: bytes | None) -> None:
        self._messages.put_nowait((channel, message))

    async def _dispatch(self) -> None:
        while True:
            channel, message = await self._messages.get()
            for listener in tuple(self._listeners.get(channel, ())):
                try:
                    await listener(message)
                except Exception:
                    logger.exception("A listener on %s failed", channel)
