"""Daphne, from its first connection to its last."""

import asyncio
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server
from django.core.exceptions import ImproperlyConfigured
from twisted.internet import reactor as installed_reactor

from ers_site.asgi import application
from games.live import runtime
from games.live.store.base import StoreDown

from .embedded import EmbeddedCelery
from .rounds import keep_making_rounds
from .startup import calm_garbage_collector
from .uploads import LimitedFactory
from .wire import Wire

# Twisted swaps this module for the reactor object, which no type checker can follow.
reactor: Any = installed_reactor

# The message limit holds in both directions, so it must fit the largest snapshot of a table.
MESSAGE_BYTES = 64 * 1024
BACKLOG = 2048
# Seconds. The loop waits this long for a thread that is making a page, after each of a move's system calls.
THREAD_SLICE = 0.0002
# Seconds that a stopping server waits: for its connections, as long again for its tasks, and at most in all.
STEP_GRACE = 0.5
TOTAL_GRACE = 2.0


class WebServer(Server):  # type: ignore[misc]
    """Serves on a socket that is already open, until SIGINT or SIGTERM. SIGUSR1 restarts the process."""

    def __init__(self, listener: socket.socket, celery: EmbeddedCelery | None) -> None:
        super().__init__(
            application,
            endpoints=["unused"],
            signal_handlers=False,
            ping_interval=10,
            ping_timeout=10,
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
        )
        # Daphne insists on being given an endpoint to open.
        self.endpoints: list[str] = []
        self._listener = listener
        self._celery = celery
        self._stopping = asyncio.Event()
        self._is_restarting = False

    def serve(self, loop: asyncio.AbstractEventLoop, on_ready: Callable[[], None]) -> None:
        try:
            loop.run_until_complete(runtime.start())
        except StoreDown as error:
            raise ImproperlyConfigured(f"Cannot open the live tables. {error}") from error
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self._stopping.set))
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, lambda *_: self._restart(loop))
        life = loop.create_task(self._live(on_ready))
        life.add_done_callback(lambda _: self.stop())
        self.run()
        life.result()
        if self._is_restarting:
            _start_over()

    def _restart(self, loop: asyncio.AbstractEventLoop) -> None:
        self._is_restarting = True
        loop.call_soon_threadsafe(self._stopping.set)

    async def _live(self, on_ready: Callable[[], None]) -> None:
        # Accepted sockets inherit this. Without it, a small frame can wait 40 ms for the last one's receipt.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._listener.setblocking(False)
        self.ws_factory.protocol = Wire
        port = reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, LimitedFactory(self))
        # Twisted has just set the backlog to 50, too few for everyone coming back after a restart.
        self._listener.listen(BACKLOG)
        self._listener.close()
        if self._celery:
            self._celery.start()
        calm_garbage_collector()
        sys.setswitchinterval(THREAD_SLICE)
        on_ready()

        await self._stopping.wait()
        _within(TOTAL_GRACE, _start_over if self._is_restarting else partial(os._exit, 0))
        port.stopListening()
        await self._end_connections()
        if self._celery:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.to_thread(self._celery.stop), STEP_GRACE)
        await runtime.stop()

    async def _end_connections(self) -> None:
        running = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in running:
            task.cancel()
        if running:
            await asyncio.wait(running, timeout=STEP_GRACE)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if text := message.get("text"):
            protocol.serverSend(text)
        else:
            await super().handle_reply(protocol, message)

    def application_checker(self) -> None:
        self._rounds = asyncio.ensure_future(keep_making_rounds(self.connections))

    def timeout_checker(self) -> None:
        """The rounds see to that too."""

    def kill_all_applications(self) -> None:
        """They have been ended already, while the live tables were still there to be left."""


def _start_over() -> None:
    os.execv(sys.executable, sys.orig_argv)


def _within(seconds: float, leave: Callable[[], None]) -> None:
    """Python waits for every busy thread at exit. Leaving one is safe: each write is a transaction."""
    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()
