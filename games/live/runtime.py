"""This process's hall, on the one event loop that may touch the store."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from django.conf import settings

from games.live.hall import Hall
from games.live.prompter import prompt
from games.live.store.base import Store, StoreDown
from games.live.store.embedded import EmbeddedStore
from games.live.store.redis import RedisStore

T = TypeVar("T")

_PATIENCE = 20  # seconds
_starting = threading.Lock()
_running: tuple[Hall, asyncio.AbstractEventLoop] | None = None


def _configured_store() -> Store:
    if settings.REDIS_URL:
        return RedisStore(settings.REDIS_URL)
    return EmbeddedStore(settings.DATA_DIR / "live.sqlite3")


async def start(*, serving: bool = True) -> None:
    """Open the store on the running loop, which in a web process is Daphne's."""
    global _running  # noqa: PLW0603
    hall = Hall(_configured_store(), prompt)
    await hall.open(serving=serving)
    _running = hall, asyncio.get_running_loop()


async def stop() -> None:
    global _running
    if _running:
        (hall, _), _running = _running, None
        await hall.close()


def current_hall() -> Hall:
    if _running is None:
        raise StoreDown("Live tables can be reached only from inside the running server.")
    return _running[0]


def run(work: Callable[[Hall], Coroutine[Any, Any, T]]) -> T:
    """Do `work` on the store's loop, from a view's or a task's thread, and wait for its result."""
    with _starting:
        if _running is None and settings.REDIS_URL:
            _start_own_loop()
    hall = current_hall()
    assert _running is not None
    return asyncio.run_coroutine_threadsafe(work(hall), _running[1]).result(_PATIENCE)


def _start_own_loop() -> None:
    """A worker keeps one loop for life: a loop for each call would mean a Redis connection for each call."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="store", daemon=True).start()
    try:
        asyncio.run_coroutine_threadsafe(start(serving=False), loop).result()
    except StoreDown:
        loop.call_soon_threadsafe(loop.stop)
        raise
