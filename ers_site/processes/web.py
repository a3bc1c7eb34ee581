"""A web process from its first connection to its last, whichever server carries them."""

import asyncio
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games import cores
from games.live import runtime
from games.live.store.base import StoreDown
from games.sockets import limits

from .startup import calm_garbage_collector
from .worker import EmbeddedCelery

# The message limit holds in both directions, so it must fit the largest snapshot of a table.
MESSAGE_BYTES = 64 * 1024
# What is held for a peer that has stopped reading, beyond the kernel's own buffer. Then it is dropped.
UNREAD_BYTES = 256 * 1024
# Enough for everyone coming back after a restart.
BACKLOG = 2048
# Seconds of silence before Daphne pings a socket, and as many again for its answer.
PING_AFTER = 10
# The interpreter's switch interval, in seconds. After each system call, the event loop can wait this long for
# a page's thread to release the GIL.
THREAD_SLICE = 0.0002
# A stopping server waits STEP_GRACE seconds for its connections, and as long again for its tasks. After
# TOTAL_GRACE it exits regardless.
STEP_GRACE = 0.5
TOTAL_GRACE = 2.0


class Server(Protocol):
    def run(self, main: Coroutine[Any, Any, None]) -> None:
        """Run the server's event loop until `main` ends, and raise what it raises."""

    async def listen(self, listener: socket.socket) -> None: ...

    async def close(self) -> None:
        """Take no more connections, close the sockets with 1012, and give the pages STEP_GRACE to finish."""


class WebProcess:
    """Serves on a socket that is already open, until SIGINT or SIGTERM. SIGUSR1 restarts the process."""

    def __init__(self, server: Server, listener: socket.socket, celery: EmbeddedCelery | None) -> None:
        self._server = server
        self._listener = listener
        self._celery = celery
        self._stopping = asyncio.Event()
        self._is_restarting = False

    def serve(self, on_ready: Callable[[], None]) -> None:
        self._server.run(self._live(on_ready))
        if self._is_restarting:
            _start_over()

    async def _live(self, on_ready: Callable[[], None]) -> None:
        if settings.CORE is not None:
            cores.pin(settings.CORE)
        try:
            await runtime.start()
        except StoreDown as error:
            raise ImproperlyConfigured(f"Cannot open the live tables. {error}") from error
        limits.start(runtime.current().store)
        self._catch_signals()
        # Accepted sockets inherit this. Without it, a small frame can wait 40 ms for the last one's receipt.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._listener.setblocking(False)
        await self._server.listen(self._listener)
        if self._celery:
            self._celery.start()
        calm_garbage_collector()
        sys.setswitchinterval(THREAD_SLICE)
        on_ready()

        await self._stopping.wait()
        _within(TOTAL_GRACE, _start_over if self._is_restarting else partial(os._exit, 0))
        await self._server.close()
        if self._celery:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.to_thread(self._celery.stop), STEP_GRACE)
        await runtime.stop()

    def _catch_signals(self) -> None:
        loop = asyncio.get_running_loop()

        def stop(number: int, _frame: object) -> None:
            self._is_restarting = number not in (signal.SIGINT, signal.SIGTERM)
            loop.call_soon_threadsafe(self._stopping.set)

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, stop)


def _start_over() -> None:
    cores.unpin()
    os.execv(sys.executable, sys.orig_argv)


def _within(seconds: float, leave: Callable[[], None]) -> None:
    """Calls `leave` after this many seconds, since a normal exit would wait for every busy thread.

    Abandoning a thread is safe, because each write is a transaction.
    """
    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()
