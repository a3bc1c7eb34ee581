"""This process's part in live play, on the one event loop that may touch the store."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings

from games.live import metrics
from games.live.background import spawn
from games.live.feed import Feed, Viewer
from games.live.store.base import Store, StoreDown
from games.live.store.embedded import EmbeddedStore
from games.live.store.redis import RedisStore
from games.live.sweeper import Leases, Sweeper
from games.live.tables import Tables
from games.live.task_queue import Batcher, enqueue
from games.referee.commands import Delayed

T = TypeVar("T")

_PATIENCE = 20  # seconds
_CLOCK_INTERVAL = 1  # seconds


class Runtime:
    def __init__(self, store: Store) -> None:
        self.loop = asyncio.get_running_loop()
        self.store = store
        self.tables = Tables(store, Batcher(enqueue).enqueue)
        self.leases = Leases(self.tables)
        self.sweeper = Sweeper(self.tables, self.leases)
        self._feeds: dict[str, Feed] = {}

    async def open(self, *, serving: bool) -> None:
        """`serving` is for a process that takes sockets."""
        await self.store.open()
        if serving:
            metrics.TABLES.set_function(self._feeds.__len__)
        self._chore = spawn(self.sweeper.keep_sweeping() if serving else self._keep_time())

    async def close(self) -> None:
        self._chore.cancel()
        with suppress(asyncio.CancelledError):
            await self._chore
        await self.store.close()

    def follow(self, code: str, viewer: Viewer) -> Feed:
        if code not in self._feeds:
            self._feeds[code] = Feed(self.tables, code, self.sweeper.is_in_outage)
        self._feeds[code].viewers[viewer.socket] = viewer
        return self._feeds[code]

    def unfollow(self, code: str, viewer: Viewer) -> None:
        feed = self._feeds[code]
        del feed.viewers[viewer.socket]
        if not feed.viewers:
            self._feeds.pop(code).close()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_CLOCK_INTERVAL)
            with suppress(StoreDown):
                await self.store.set_clock()


_starting = threading.Lock()
_running: Runtime | None = None


def _configured_store() -> Store:
    if settings.REDIS_URL:
        return RedisStore(settings.REDIS_URL)
    return EmbeddedStore(settings.DATA_DIR / "live.sqlite3")


async def start(*, serving: bool = True) -> None:
    """Open the store on the running loop, which in a web process is the server's."""
    global _running  # noqa: PLW0603
    runtime = Runtime(_configured_store())
    await runtime.open(serving=serving)
    _running = runtime


async def stop() -> None:
    global _running
    if _running:
        runtime, _running = _running, None
        await runtime.close()


def current() -> Runtime:
    if _running is None:
        raise StoreDown("Live tables can be reached only from inside the running server.")
    return _running


def report_delay(code: str) -> None:
    """Tell a table, from the store's loop, that a request for its page is still waiting its turn."""

    async def tell() -> None:
        await current().tables.apply(code, Delayed())

    spawn(tell())


def run(work: Callable[[Runtime], Coroutine[Any, Any, T]]) -> T:
    """Do `work` on the store's loop, from another thread, and wait for its result. It is for `facade`."""
    with _starting:
        if _running is None and settings.REDIS_URL:
            _start_own_loop()
    runtime = current()
    return asyncio.run_coroutine_threadsafe(work(runtime), runtime.loop).result(_PATIENCE)


def _start_own_loop() -> None:
    """A worker keeps one loop for life: a loop for each call would mean a Redis connection for each call."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="store", daemon=True).start()
    try:
        asyncio.run_coroutine_threadsafe(start(serving=False), loop).result()
    except StoreDown:
        loop.call_soon_threadsafe(loop.stop)
        raise
