"""Uvicorn, the quicker server, held to the same limits as Daphne."""

import asyncio
import logging
import socket
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, cast

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from ers_site.asgi import application
from ers_site.request_limits import LONGEST_SILENCE
from games.sockets import pings

from .web import BACKLOG, MESSAGE_BYTES, STEP_GRACE, UNREAD_BYTES

_LINGER = 1  # seconds for a peer to read why its socket was closed


class UvicornServer:
    def __init__(self) -> None:
        config = uvicorn.Config(
            application,
            interface="asgi3",
            lifespan="off",
            http=_Connection,
            ws=_Socket,
            ws_max_size=MESSAGE_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=None,  # Every socket is probed, and Uvicorn would ping even the busy ones.
            timeout_keep_alive=LONGEST_SILENCE,
            backlog=BACKLOG,
            proxy_headers=False,  # the site reads them itself, by ERS_TRUSTED_PROXIES
            log_config=None,
            access_log=False,
        )
        self._server = _Server(config)
        logging.getLogger("uvicorn.error").addFilter(_is_about_the_site)

    def run(self, main: Coroutine[Any, Any, None]) -> None:
        loop: asyncio.AbstractEventLoop
        if sys.platform == "win32":
            loop = asyncio.SelectorEventLoop()
        else:
            import uvloop

            loop = uvloop.new_event_loop()
        loop.run_until_complete(main)

    async def listen(self, listener: socket.socket) -> None:
        self._serving = asyncio.create_task(self._server.serve([listener]))
        while not self._server.started:
            if (await asyncio.wait([self._serving], timeout=0.005))[0]:
                self._serving.result()

    async def close(self) -> None:
        self._server.should_exit = True
        await asyncio.wait([self._serving], timeout=STEP_GRACE)
        self._serving.cancel()


def _is_about_the_site(record: logging.LogRecord) -> bool:
    """Uvicorn also logs each visitor's malformed request, and each socket that opens."""
    return record.levelno >= logging.ERROR and not str(record.msg).startswith("Invalid UTF-8")


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The web process handles them, since it has more to stop than the server."""
        yield


class _Connection(H11Protocol):
    """It drops a peer that never finishes a request's head. Unlike httptools, h11 bounds the head's size."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._await_head()

    def _await_head(self) -> None:
        answered = self.cycle

        def give_up() -> None:
            if self in self.connections and self.cycle is answered:
                self.transport.abort()

        self.loop.call_later(LONGEST_SILENCE * 2, give_up)


class _Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        cast(asyncio.Transport, transport).set_write_buffer_limits(UNREAD_BYTES)

    def pause_writing(self) -> None:
        """Drops a peer that has stopped reading. Uvicorn would block the sender, and so the whole table."""
        self.transport.abort()

    async def send(self, message: Any) -> None:
        # Once either side has begun to close, Uvicorn would raise in the task that fans out a table's events.
        if self.close_sent or self.transport.is_closing():
            return
        if message["type"] == pings.PING:
            self.conn.send_ping(message["bytes"])
            self.transport.write(b"".join(self.conn.data_to_send()))
        else:
            await super().send(message)

    async def run_asgi(self) -> None:
        self.scope["extensions"][pings.EXTENSION] = {}
        await super().run_asgi()

    def handle_pong(self, event: Frame) -> None:
        super().handle_pong(event)
        if not self.close_sent:
            pong: Any = {"type": pings.PONG, "bytes": bytes(event.data)}
            self.queue.put_nowait(pong)

    def handle_parser_exception(self) -> None:
        """Closing with data unread would send a reset, which can overtake the close code."""
        if not self.close_sent:
            self.close_sent = True
            self.queue.put_nowait({"type": "websocket.disconnect", "code": 1006})
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.transport.write_eof()
            self.close_timer = self.loop.call_later(_LINGER, self.transport.close)
