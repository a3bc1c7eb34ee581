"""The event loop that Daphne runs on.

It is not uvloop, which stops watching a connection that is reset without telling Twisted, and so leaks it.
"""

import asyncio
from collections.abc import Callable
from typing import Any


class EagerLoop(asyncio.SelectorEventLoop):
    """It calls a new writer once before asking the system to watch its socket.

    Twisted adds a writer for every frame, and removes it once that is sent. A socket nearly always has room,
    so this saves two system calls and a turn of the loop. One that has none refuses the write harmlessly.
    """

    def __init__(self) -> None:
        super().__init__()
        self._untried: dict[Any, asyncio.Handle] = {}

    def add_writer(self, fd: Any, callback: Callable[..., Any], *args: Any) -> None:  # type: ignore[override]
        """Twisted never adds a second writer to one socket, and neither may anybody else."""
        self._untried[fd] = self.call_soon(self._try_writer, fd, callback, args)

    def remove_writer(self, fd: Any) -> bool:
        if untried := self._untried.pop(fd, None):
            untried.cancel()
            return True
        return super().remove_writer(fd)

    def _try_writer(self, fd: Any, callback: Callable[..., Any], args: tuple[Any, ...]) -> None:
        attempt = self._untried[fd]
        callback(*args)
        if self._untried.get(fd) is attempt:
            del self._untried[fd]
            super().add_writer(fd, callback, *args)
