"""One pipelined connection to Redis, for commands and subscriptions alike.

redis-py's asyncio client spends several times what Redis does on each command, so only its parser is used.
"""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import hiredis

from games.live.store.base import StoreDown
from games.redis_url import RedisAddress

_MORE = object()
_REPLICA = "Redis is a replica there, which cannot be written to."
Word = bytes | str | int


class NotRun(StoreDown):
    """The connection is lost, and Redis has surely not carried the command out."""


class Connection(asyncio.Protocol):
    """Once `lost` is done it is of no more use. Every failure is a StoreDown."""

    def __init__(self, address: RedisAddress, hear: Callable[[bytes, bytes | None], None]) -> None:
        """`hear` is given a channel with each message on it, and with None when it has been subscribed to."""
        self._loop = asyncio.get_running_loop()
        self.lost: asyncio.Future[str] = self._loop.create_future()
        self._address = address
        self._hear = hear
        self._reader = hiredis.Reader(notEnoughData=_MORE)
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._unsent: list[bytes] = []
        self._silent_seconds = 0

    async def open(self) -> None:
        address = self._address
        try:
            async with asyncio.timeout(address.socket_connect_timeout):
                tls = address.ssl_context()
                await self._loop.create_connection(lambda: self, address.host, address.port, ssl=tls)
        except OSError as error:
            raise StoreDown(f"Redis did not answer: {error!r}") from error
        is_known = address.username or address.password
        credentials = ("AUTH", address.username or "default", address.password) if is_known else ()
        try:
            await self.ask("HELLO", 3, *credentials, "SETNAME", address.client_name)
            await self.ask("SELECT", address.db)
            await self.ask("PING")  # refused while Redis is still reading its file
        except BaseException:
            self.close()
            raise

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._address.socket_keepalive:
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self._loop.call_later(1, self._watch)

    def ask(self, *words: Word) -> asyncio.Future[Any]:
        if self.lost.done():
            raise NotRun(self.lost.result())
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
            if _is_from_replica(reply):
                self.close(_REPLICA, NotRun)  # it refuses every write that is still on its way, too
                return
            answer = self._waiting.popleft()
            if answer.cancelled():
                continue
            if isinstance(reply, hiredis.ReplyError):
                answer.set_exception(StoreDown(f"Redis refused: {reply}"))
            else:
                answer.set_result(reply)

    def _watch(self) -> None:
        """Runs each second, and closes the connection if Redis has been silent for too long.

        It counts its own runs, not clock time, so that a stall of this process is not blamed on Redis.
        """
        if self.lost.done():
            return
        if self._waiting:
            self._silent_seconds += 1
        else:
            # A process that only reads or listens would otherwise never learn of a failover or a silence.
            self.ask("HELLO", 3).cancel()
        if self._silent_seconds > self._address.socket_timeout:
            self.close(f"Redis did not answer for {self._address.socket_timeout:g} s.")
        else:
            self._loop.call_later(1, self._watch)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close("The connection to Redis was lost.")

    def close(
        self, why: str = "The connection to Redis is closed.", error: type[StoreDown] = StoreDown
    ) -> None:
        if self.lost.done():
            return
        self.lost.set_result(why)
        self._transport.abort()
        while self._waiting:
            if not (answer := self._waiting.popleft()).done():
                answer.set_exception(error(why))


def _is_from_replica(reply: object) -> bool:
    """After a failover the old primary keeps its connections, though its address leads to the new one."""
    if isinstance(reply, dict):
        return reply.get(b"role") == b"replica"
    return isinstance(reply, hiredis.ReplyError) and "READONLY" in str(reply)
