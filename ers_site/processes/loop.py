"""The event loop of a web process."""

import asyncio
import sys

from twisted.internet import asyncioreactor


def install() -> asyncio.AbstractEventLoop:
    """Call it before importing Daphne, which would otherwise settle on asyncio's slower loop."""
    loop: asyncio.AbstractEventLoop
    if sys.platform == "win32":
        loop = asyncio.SelectorEventLoop()
    else:
        import uvloop

        loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    asyncioreactor.install(loop)  # type: ignore[no-untyped-call]
    return loop
