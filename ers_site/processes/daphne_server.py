"""Daphne, the default server. It is changed only where safety, memory or a clean stop needs it."""

import asyncio
import errno
import itertools
import logging
import socket
from collections.abc import Coroutine
from typing import Any

from twisted.internet import asyncioreactor

from .eager_loop import EagerLoop

# Daphne would install a reactor on a loop of its own as it is imported.
_loop = EagerLoop()
asyncioreactor.install(_loop)  # type: ignore[no-untyped-call]

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor as installed_reactor

from ers_site import request_limits
from ers_site.asgi import application
from games.live.background import spawn
from games.sockets import pings

from .web import BACKLOG, MESSAGE_BYTES, PING_AFTER, STEP_GRACE, UNREAD_BYTES

# Twisted swaps this module for the reactor object, which no type checker can follow.
reactor: Any = installed_reactor

logger = logging.getLogger(__name__)

_RESTARTING = 1012
_ACCEPTED_AT_ONCE = 5
# Daphne decodes these as ASCII, and would answer anything else with a 500.
_ASCII_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")


class DaphneServer(Server):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(
            application,
            endpoints=["unused"],
            signal_handlers=False,
            ping_interval=PING_AFTER,
            ping_timeout=PING_AFTER,
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
            # A crowd's handshakes can take longer than Daphne's 5 s. Its 20 s limit on connecting stays.
            websocket_handshake_timeout=30,
            application_close_timeout=request_limits.LONGEST_WAIT * 2,
            # Daphne hands a body over in pieces, all in one turn of the loop. Its own are 8 KB.
            request_buffer_size=256 * 1024,
        )
        # Daphne insists on being given an endpoint to open.
        self.endpoints: list[str] = []

    def run(self, main: Coroutine[Any, Any, None]) -> None:
        life = _loop.create_task(main)
        life.add_done_callback(lambda _: reactor.callWhenRunning(self.stop))
        super().run()
        life.result()

    async def listen(self, listener: socket.socket) -> None:
        self.ws_factory.protocol = _Socket
        # Otherwise Autobahn answers a bad frame with a reset, in place of its close code.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        # It also resets a peer that is slow to answer a close, which can destroy the frames before it.
        # Its own 1 s is rounded down to the clock's last whole second, and so may be no time at all.
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=PING_AFTER)
        self._accepting = spawn(_accept(listener, _Factory(self)))

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, _Socket):
            scope["extensions"] = {pings.EXTENSION: {}}
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.is_read.wait()

    async def close(self) -> None:
        self._accepting.cancel()
        for protocol in tuple(self.connections):
            if isinstance(protocol, _Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=_RESTARTING)
        running = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        if running:
            for task in (await asyncio.wait(running, timeout=STEP_GRACE))[1]:
                task.cancel()

    def kill_all_applications(self) -> None:
        """Does nothing: `close` has already ended the applications, while the store was still open."""


async def _accept(listener: socket.socket, factory: "_Factory") -> None:
    """Accepts connections a few at a time.

    Twisted would accept a whole burst in one turn of the loop, and every game would wait for that.
    """
    loop = asyncio.get_running_loop()
    with listener:
        listener.listen(BACKLOG)
        for count in itertools.count(1):
            try:
                with (await loop.sock_accept(listener))[0] as connection:
                    reactor.adoptStreamConnection(connection.fileno(), connection.family, factory)
            except OSError as error:
                if error.errno in (errno.EMFILE, errno.ENFILE):
                    logger.error("No connection can be taken: %s", error)
                    await asyncio.sleep(1)
            if count % _ACCEPTED_AT_ONCE == 0:
                await asyncio.sleep(0)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """It drops a peer that stops reading, for which Daphne would buffer without limit. It carries pings."""

    def handle_reply(self, message: dict[str, Any]) -> None:
        # Once either side has begun to close, Daphne would raise in the task that fans out a table's events.
        if message["type"] == pings.PING:
            self.sendPing(message["bytes"])
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def connectionMade(self) -> None:  # noqa: N802 (Twisted's names, here and below)
        super().connectionMade()
        # Its result is this socket, a cycle that would keep it in memory until a full garbage collection.
        self.is_closed.addCallback(lambda _: None)

    def onPong(self, payload: bytes) -> None:  # noqa: N802
        super().onPong(payload)
        self.application_queue.put_nowait({"type": pings.PONG, "bytes": payload})

    def onOpen(self) -> None:  # noqa: N802
        # Twisted tells a transport's producer when the buffer is full. Until now that was the HTTP channel.
        self.transport.unregisterProducer()
        self.transport.bufferSize = UNREAD_BYTES
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:  # noqa: N802
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:  # noqa: N802
        pass

    def stopProducing(self) -> None:  # noqa: N802
        pass


class _Request(WebRequest):  # type: ignore[misc]
    """Daphne would write a body of any size to disk, and keep an answer of any size for a slow reader."""

    _received = 0
    _limit = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.is_read = asyncio.Event()  # whether the peer keeps up with the answer
        self.is_read.set()
        super().__init__(*args, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        # Twisted tells a request its own path only once the whole body is in.
        self._limit = request_limits.largest_body(self.channel._path.partition(b"?")[0].decode("latin-1"))
        super().gotLength(length)

    def handleContentChunk(self, chunk: bytes) -> None:  # noqa: N802
        self._received += len(chunk)
        if self._received <= self._limit:
            super().handleContentChunk(chunk)

    def process(self) -> Any:
        if self._received > self._limit:
            return self.basic_error(413, b"Content Too Large", request_limits.too_large(self._limit))
        for name in _ASCII_HEADERS:
            self.requestHeaders.removeHeader(name)  # the site has no use for either
        if not (self.method.isascii() and self.clientproto.isascii()):
            return self.basic_error(400, b"Bad Request", "The request line is malformed.")
        processing = super().process()
        if self.transport is None:  # A socket has taken it over, and this cycle would outlive that socket.
            self.channel.requests.remove(self)
        return processing

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.channel and not self.finished:
            if message.get("more_body") and not self.producer:
                self.registerProducer(self, True)
            elif self.producer and not message.get("more_body"):
                self.unregisterProducer()
        super().handle_reply(message)

    def handle_exception(self, exception: Exception) -> None:
        """Daphne would try to begin a second answer, and its check of connections would die of that."""
        if not self.startedWriting:
            super().handle_exception(exception)
        elif self.channel and not self.finished:
            self.transport.abortConnection()

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        self.is_read.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.is_read.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.is_read.set()

    def stopProducing(self) -> None:  # noqa: N802
        self.is_read.set()


class _Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _Request
        return protocol
