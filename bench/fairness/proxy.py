"""A loopback proxy that delays both directions, run as a process so that the players never hold it up."""

import asyncio
import multiprocessing
import random
import socket
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, cast
from urllib.parse import urlsplit

import uvloop

from bench.fairness.lateness import Span, watch

JITTER = 0.1
DOZING_ODDS, LONGEST_DOZE = 0.4, 120  # ms


class Link(NamedTuple):
    round_trip: int  # ms
    dozes: bool = False  # like a phone's Wi-Fi, which holds some packets back

    def delay(self) -> float:
        """One way, in seconds."""
        doze = random.uniform(0, LONGEST_DOZE) if self.dozes and random.random() < DOZING_ODDS else 0
        return (self.round_trip / 2 * random.uniform(1 - JITTER, 1 + JITTER) + doze) / 1000


class _End(asyncio.Protocol):
    """What arrives here leaves by the other end half a round trip later, in order."""

    transport: asyncio.Transport
    other: "_End"

    def __init__(self, link: Link) -> None:
        self._link = link
        self._held: deque[bytes | None] = deque()
        self._due = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._hold(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._hold(None)

    def _hold(self, data: bytes | None) -> None:
        loop = asyncio.get_running_loop()
        self._due = max(self._due, loop.time() + self._link.delay())
        self._held.append(data)
        loop.call_at(self._due, self._pass_on)

    def _pass_on(self) -> None:
        data = self._held.popleft()
        if data is None:
            self.other.transport.close()
        elif not self.other.transport.is_closing():
            self.other.transport.write(data)


async def _serve(listener: socket.socket, link: Link, port: int) -> None:
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        accepted, _ = await loop.sock_accept(listener)
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        near, far = _End(link), _End(link)
        near.other, far.other = far, near
        await loop.create_connection(partial(_itself, far), "127.0.0.1", port)
        await loop.connect_accepted_socket(partial(_itself, near), accepted)


def _itself(end: _End) -> _End:
    return end


def _run(listeners: dict[Link, socket.socket], port: int, late: "multiprocessing.Queue[Span]") -> None:
    async def serve_all() -> None:
        await asyncio.gather(
            watch(late.put), *(_serve(listener, link, port) for link, listener in listeners.items())
        )

    uvloop.run(serve_all())


@contextmanager
def delaying(url: str, links: Iterable[Link], stalls: list[Span] | None = None) -> Iterator[dict[Link, str]]:
    """Yields, for each link, an address that leads to this loopback URL. In the end it adds to `stalls`."""
    listeners = {link: socket.create_server(("127.0.0.1", 0)) for link in links}
    context = multiprocessing.get_context("spawn")
    late: multiprocessing.Queue[Span] = context.Queue()
    process = context.Process(target=_run, args=(listeners, urlsplit(url).port, late), daemon=True)
    process.start()
    try:
        yield {link: f"http://127.0.0.1:{each.getsockname()[1]}" for link, each in listeners.items()}
    finally:
        while stalls is not None and not late.empty():
            stalls.append(late.get())
        process.kill()
        process.join()
        for listener in listeners.values():
            listener.close()
