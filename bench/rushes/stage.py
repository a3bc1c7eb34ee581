"""What the rushes share: a site, a cheap way to ask it for pages, and players who behave as browsers do."""

import asyncio
import random
import re
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from bench.figures import percentile, print_table
from bench.line import FAILURES, Frame
from bench.players import Player
from tests.harness import services, sites

PACE_MS = 800  # the site's normal pace


@contextmanager
def running_site(on_redis: bool, *, on_postgres: bool = False, **settings: object) -> Iterator[Any]:
    """It believes X-Forwarded-For, so that each player can have an address of their own."""
    env = {"ERS_TRUSTED_PROXIES": 1} | settings
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="slap-rush-"))
        postgres = stack.enter_context(services.postgres_server()) if on_redis or on_postgres else None
        if on_redis:
            redis = stack.enter_context(services.redis_server())
            site = stack.enter_context(sites.cluster_site(folder, redis, postgres, **env))
        else:
            if postgres:
                env["DATABASE_URL"] = stack.enter_context(services.fresh_database(postgres))
            site = stack.enter_context(sites.embedded_site(folder, **env))
        yield site
        for complaint, times in Counter(re.findall(r"(?:WARNING|ERROR) .{,150}", site.log())).most_common(5):
            print(f"The site logged {times} × {complaint}")


class Reply(NamedTuple):
    status: int
    location: str
    checksum: int
    body: bytes  # kept only after an error, or if it was asked for


async def request(
    url: str,
    path: str,
    address: str,
    session: str | None = None,
    *,
    body: bytes | None = None,
    gzipped: bool = True,
    keep: bool = False,
) -> Reply:
    """By hand over HTTP/1.0, since a client library would cost the machine more than the site does."""
    site, token = urlsplit(url), "x" * 32
    lines = [
        f"{'GET' if body is None else 'POST'} {path} HTTP/1.0",
        f"Host: {site.netloc}",
        f"X-Forwarded-For: {address}",
        f"Accept-Encoding: {'gzip' if gzipped else 'identity'}",
        f"Cookie: csrftoken={token}" + (f"; sessionid={session}" if session else ""),
        f"X-CSRFToken: {token}",
        "Content-Type: application/octet-stream",
        f"Content-Length: {len(body or b'')}",
    ]
    reader, writer = await asyncio.open_connection(site.hostname, site.port)
    try:
        writer.write("\r\n".join([*lines, "", ""]).encode() + (body or b""))
        first, *headers = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")
        status, checksum, pieces = int(first.split()[1]), 0, []
        while piece := await reader.read(1 << 18):
            checksum = zlib.crc32(piece, checksum)
            if keep or status != 200:
                pieces.append(piece)
        location = next((line[10:] for line in headers if line.lower().startswith("location: ")), "")
        return Reply(status, location, checksum, b"".join(pieces))
    finally:
        writer.close()


@dataclass
class Play:
    """What some tables went through."""

    lateness: list[float] = field(default_factory=list)  # ms beyond the pace, for each card
    pauses: int = 0
    drops: int = 0

    def late(self) -> str:
        return " / ".join(f"{percentile(self.lateness, share):.0f}" for share in (0.5, 0.99, 1))


def print_plays(plays: dict[str, Play]) -> None:
    print_table(
        ("Games", "Cards timed", "Late, ms: median / p99 / worst", "Paused", "Sockets dropped"),
        ((name, len(play.lateness), play.late(), play.pauses, play.drops) for name, play in plays.items()),
    )


class Flipper(Player):
    """Flips as soon as it may, so that any time between two people's cards beyond the pace is the site's.

    It slaps most patterns, and reconnects when its socket drops.
    """

    def __init__(self, url: str, session: str, play: Play) -> None:
        super().__init__(url, session)
        self.play = play
        self.cards = 0
        self.results: list[Frame] | None = None
        self._moved_at: float | None = None

    def see(self, frame: Frame) -> None:
        kind, now = frame["type"], time.monotonic()
        if kind == "card":
            self.cards += 1
            is_timed = self.seat == 0 and not any(seat["bot"] for seat in self.room["seats"])
            if self._moved_at and is_timed:
                self.play.lateness.append((now - self._moved_at) * 1000 - self.room["setup"]["pace_ms"])
            # A card that forms a pattern is held a little longer, for slaps that may be on their way.
            self._moved_at = None if self.patterns() else now
            if self.patterns() and random.random() < 0.8:
                self.slap_after(random.uniform(100, 200))
        elif kind in ("taken", "over", "snapshot", "countdown"):
            self._moved_at = None
        if (countdown := frame.get("countdown")) and countdown["cause"] == "outage":
            self.play.pauses += self.seat == 0
        if kind == "recorded":
            self.results = frame["results"]
        elif kind == "snapshot" and self.match:
            self.results = frame["view"]["match"]["results"]
        if "board" in frame or kind == "snapshot":
            self.flip_if_turn()

    async def stay(self, path: str, *, is_open: bool = False) -> None:
        """Until it is cancelled."""
        try:
            while True:
                with suppress(*FAILURES):
                    if not is_open:
                        await self.connect(path)
                    await asyncio.shield(self.line.closed)
                    self.play.drops += 1
                is_open = False
                await asyncio.sleep(random.uniform(0.5, 1.5))
        finally:
            self.line.close()


async def cancel(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
