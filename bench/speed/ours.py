"""Slap itself, on Redis or embedded."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from typing import Any

import psutil

from bench import hosting
from bench.line import Frame
from bench.players import Player
from bench.speed.rhythm import BLITZ, SEATS, Log, Rhythm
from tests.harness import services
from tests.harness.sites import cluster_site, embedded_site

RULES: dict[str, object] = {"decks": 2}


class Drummer(Player):
    rhythm: Rhythm

    def see(self, frame: Frame) -> None:
        if frame["type"] == "error" or (frame.get("auto") and self.seat == 0):
            self.rhythm.fail()
        if frame["type"] in {"card", "taken"}:
            pace_ends = (frame["at"] + self.room["setup"]["pace_ms"]) / 1000
            self.rhythm.receive(self.board, pace_ends - time.time() + time.monotonic())
        elif frame["type"] == "go" and self.seat == 0:
            self.rhythm.begin(self.board)

    def slap(self, reaction: float) -> None:
        self.line.send("slap", match=self.match, card=self.board["laid"], reaction=reaction)

    def collect(self) -> None:
        pass


class Ours:
    def __init__(self, site: Any, others: list[psutil.Process], players: int) -> None:
        self.site = site
        self.url: str = site.urls[0]
        self.processes = [*(psutil.Process(each.pid) for each in site.processes.values()), *others]
        self.sessions = iter(hosting.sign_up_crowd(site, players))
        self.beat = BLITZ
        self._urls = cycle(site.urls)  # as a proxy would share the sockets out
        self._unstarted: list[Drummer] = []
        self.tables: dict[str, list[Drummer]] = {}

    async def open_table(self, log: Log) -> Rhythm:
        players = [Drummer(next(self._urls), next(self.sessions)) for _ in range(SEATS)]
        rhythm = Rhythm(players, log, self.beat)
        for player in players:
            player.rhythm = rhythm
        self.tables[await hosting.gather_table(players, RULES)] = players
        self._unstarted.append(players[0])
        return rhythm

    async def begin(self) -> None:
        hosts, self._unstarted = self._unstarted, []
        await hosting.a_few_at_a_time(map(hosting.start, hosts), 4)


@contextmanager
def ours(players: int, *, on_redis: bool, **settings: object) -> Iterator[Ours]:
    """On Redis, its processes are one web process, a worker, beat, Redis and PostgreSQL."""
    settings = {**hosting.CROWD, "ERS_COUNTDOWN_MS": 500, **settings}
    with ExitStack() as stack:
        folder, me = stack.enter_context(tempfile.TemporaryDirectory()), psutil.Process()
        before = set(me.children())
        if not on_redis:
            yield Ours(stack.enter_context(embedded_site(folder, **settings)), [], players)
            return
        # Redis saves as docker-compose.yml has it.
        redis = stack.enter_context(services.redis_server("--appendonly", "yes"))
        postgres = stack.enter_context(services.postgres_server())
        stores = list(set(me.children()) - before)
        site = stack.enter_context(cluster_site(folder, redis, postgres, webs=1, **settings))
        yield Ours(site, stores, players)
