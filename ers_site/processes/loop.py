"""The event loop of a web process."""

import asyncio
import sys
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor


class Reactor(AsyncioSelectorReactor):
    def addWriter(self, writer: Any) -> None:  # noqa: N802
        """When a peer resets a socket, uvloop reads it once more and stops watching it.

        If that read gave data, Twisted has not heard of the end, and uvloop refuses its next write. Watched
        afresh, the socket fails that write and is closed as usual.
        """
        try:
            super().addWriter(writer)  # type: ignore[no-untyped-call]
        except RuntimeError:
            self.removeReader(writer)  # type: ignore[no-untyped-call]
            super().addWriter(writer)  # type: ignore[no-untyped-call]


def install() -> asyncio.AbstractEventLoop:
    """Call it before importing Daphne, which would otherwise settle on asyncio's slower loop."""
    loop: asyncio.AbstractEventLoop
    if sys.platform == "win32":
        loop = asyncio.SelectorEventLoop()
    else:
        import uvloop

        loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    installReactor(Reactor(loop))  # type: ignore[no-untyped-call]
    return loop
