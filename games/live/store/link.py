"""One pipelined connection to Redis, for commands and subscriptions alike.

redis-py's asyncio client spends several times what Redis does on each command, so only its parser is used.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import hiredis
from redis.asyncio.connection import SSLConnection, parse_url

from games.live.store.base import StoreDown

TIMEOUT = 3  # seconds

_MORE = object()
Word = bytes | str | int


class Link(asyncio.Protocol):
    """Once `lost` is done it is of no more use. Every failure is a StoreDown."""

    def __init__(self, hear: Callable[[bytes, bytes | None], None]) -> None:
        """`hear` is given a channel with each message on it, and with None when it has been subscribed to."""
        self._loop = asyncio.get_running_loop()
        self.lost: asyncio.Future[str] = self._loop.create_future()
        self._hear = hear
        self._reader = hiredis.Reader(notEnoughData=_MORE)
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._unsent: list[bytes] = []
        self._silent_seconds = 0

    async def open(self, url: str) -> None:
        place: dict[str, Any] = dict(parse_url(url))
        is_secure = place.pop("connection_class", None) is SSLConnection
        options = {name: value for name, value in place.items() if name.startswith("ssl_")}
        tls = SSLConnection(**options).ssl_context.get() if is_secure else None
        address = place.get("host", "localhost"), place.get("port", 6379)
        try:
            await asyncio.wait_for(self._loop.create_connection(lambda: self, *address, ssl=tls), TIMEOUT)
        except OSError as error:
            raise StoreDown(f"Redis did not answer: {error!r}") from error
        credentials = (
            ("AUTH", place.get("username", "default"), place["password"]) if "password" in place else ()
        )
        try:
            await self.ask("HELLO", 3, *credentials, "SETNAME", place.get("client_name", "slap"))
            await self.ask("SELECT", place.get("db", 0))
            await self.ask("PING")  # refused while Redis is still reading its file
        except BaseException:
            self.close()
            raise

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._watch()

    def ask(self, *words: Word) -> asyncio.Future[Any]:
        if self.lost.done():
            raise StoreDown(self.lost.result())
        answer = self._loop.create_future()
        self._waiting.append(answer)
        if not self._unsent:
            self._loop.call_soon(self._send)
        self._unsent.append(hiredis.pack_command(words))  # type: ignore[arg-type]
        return answer

    def _send(self) -> None:
        """Commands from one turn of the loop share a write, both to Redis and by Redis to its file."""
        unsent, self._unsent = self._unsent, []
        if not self.lost.done():
            self._transport.write(b"".join(unsent))

    def data_received(self, data: bytes) -> None:
        self._silent_seconds = 0
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not _MORE:
            if isinstance(reply, hiredis.PushNotification):
                kind, channel, message = reply
                if kind == b"message":
                    self._hear(channel, message)
                    continue
                if kind == b"subscribe":
                    self._hear(channel, None)
            answer = self._waiting.popleft()
            if answer.cancelled():
                continue
            if isinstance(reply, hiredis.ReplyError):
                answer.set_exception(StoreDown(f"Redis refused: {reply}"))
            else:
                answer.set_result(reply)

    def _watch(self) -> None:
        """It counts its own rounds, not the clock, so that a stall of this process is not blamed on Redis."""
        if self._waiting:
            self._silent_seconds += 1
        if self._silent_seconds > TIMEOUT:
            self.close(f"Redis did not answer for {TIMEOUT} s.")
        elif not self.lost.done():
            self._loop.call_later(1, self._watch)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close("The connection to Redis was lost.")

    def close(self, why: str = "The connection to Redis is closed.") -> None:
        if self.lost.done():
            return
        self.lost.set_result(why)
        self._transport.abort()
        while self._waiting:
            if not (answer := self._waiting.popleft()).done():
                answer.set_exception(StoreDown(why))
