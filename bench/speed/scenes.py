"""The loads that only our own server is put under."""

import asyncio
import itertools
import tempfile
import time
from collections.abc import Callable
from functools import partial

import psutil
import uvloop

from bench import hosting
from bench.figures import Targets, percentile
from bench.players import Player
from bench.speed.measuring import Load
from bench.speed.ours import Ours, ours
from bench.speed.rhythm import SEATS, Beat
from bench.speed.systems import cpu_seconds
from tests.harness import web
from tests.harness.clients import fetch
from tests.harness.sites import embedded_site

CAPACITY = 500  # the default of ERS_MAX_GAMES on a cluster
_PAGES = ("/", "/matches/", "/leaderboard/", "/rules/", "/watch/")
_PASSWORD = "seven-of-hearts"
_MAKE_VISITOR = f"from accounts.models import User; User.objects.create_user('Visitor', '', {_PASSWORD!r})"


def idle(targets: Targets) -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, embedded_site(folder) as site:
        web.fetch(site.urls[0] + "/")
        took, server = time.monotonic() - began, psutil.Process(site.processes["web1"].pid)
        time.sleep(3)
        used = cpu_seconds([server])
        time.sleep(20)
        share, megabytes = (cpu_seconds([server]) - used) / 20, server.memory_info().rss / 1e6
    targets.check("A first start answers within 5 s", f"{took:.1f} s", took < 5)
    said = f"{megabytes:.0f} MB, {share:.1%}"
    targets.check("Idle: under 200 MB and 3% of a core", said, megabytes < 200 and share < 0.03)


def browsing(targets: Targets) -> None:
    async def visit(system: Ours, seconds: float) -> list[int]:
        """Someone signs in each second, and reads four pages."""
        form, pages, answers = {"login": "Visitor", "password": _PASSWORD}, itertools.cycle(_PAGES), []
        for _ in range(round(seconds)):
            second = asyncio.create_task(asyncio.sleep(1))
            answers.append(
                (await asyncio.to_thread(fetch, system.url, "/accounts/login/", None, form)).status
            )
            answers += [(await asyncio.to_thread(fetch, system.url, next(pages))).status for _ in range(4)]
            await second
        return answers

    async def run(system: Ours) -> None:
        load = Load(system)
        await load.grow_to(200)
        reading, answers = await asyncio.gather(load.measure(20), visit(system, 20))
        load.stop()
        is_met = reading.p99 < 20 and not reading.lost and answers == [302, 200, 200, 200, 200] * 20
        target = "Embedded, 200 tables, with sign-ins and browsing: p99 under 20 ms"
        targets.check(target, f"{reading.p99:.1f} ms", is_met)

    with ours(200 * SEATS, on_redis=False) as system:
        system.site.shell(_MAKE_VISITOR)
        for page in _PAGES:
            fetch(system.url, page)
        uvloop.run(run(system))


def full(targets: Targets, server: str = "daphne") -> None:
    """One web process holds all the games that a site allows by default, and people keep asking for more."""

    async def knock(system: Ours, session: str) -> int:
        await asyncio.sleep(0.5)
        return int((await asyncio.to_thread(fetch, system.url, "/play/bot/", session, {})).status)

    async def run(system: Ours) -> None:
        load, latecomer = Load(system), next(system.sessions)
        await load.grow_to(CAPACITY)
        measuring = asyncio.create_task(load.measure(20))
        refused = [await knock(system, latecomer) for _ in range(40)].count(503)
        reading = await measuring
        load.stop()
        said = f"{refused} of 40 refused; p99 {reading.p99:.1f} ms, {reading.lost} lost"
        is_met = refused == 40 and reading.p99 < 50 and not reading.lost
        targets.check(
            f"Past {CAPACITY} games on {server}, new ones are refused, with p99 under 50 ms", said, is_met
        )

    with ours(CAPACITY * SEATS + 1, on_redis=True, ERS_MAX_GAMES=CAPACITY, ERS_SERVER=server) as system:
        uvloop.run(run(system))


def watchers(targets: Targets) -> None:
    async def run(system: Ours) -> None:
        load, crowd = Load(system), [Player(system.url, None) for _ in range(500)]
        await load.grow_to(1)
        (code,) = system.tables
        await hosting.a_few_at_a_time(watcher.connect(f"/ws/t/{code}/") for watcher in crowd)
        await asyncio.sleep(3)
        reading = await load.measure(70)
        load.stop()
        await asyncio.sleep(1)
        following = sum(watcher.board == system.tables[code][0].board for watcher in crowd)
        said = f"{reading.p99:.1f} ms, with {following} watchers up to date"
        targets.check(
            "500 watchers: the players' p99 under 10 ms", said, reading.p99 < 10 and following == 500
        )

    with ours(SEATS, on_redis=True) as system:
        uvloop.run(run(system))


def long_game(targets: Targets) -> None:
    """Sped up twenty times, since 5,000 cards take nearly an hour at blitz."""

    async def run(system: Ours) -> None:
        load = Load(system)
        await load.grow_to(20, settle=1)

        def laid() -> float:
            return percentile((players[0].board["laid"] for players in system.tables.values()), 0.5)

        early = await load.measure(8)
        async with asyncio.timeout(400):
            while laid() < 4900:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        late = await load.measure(8)
        load.stop()
        growth = late.cpu_us / early.cpu_us - 1
        said = f"{growth:+.0%} ({early.cpu_us:.0f} and {late.cpu_us:.0f} µs)"
        targets.check("CPU for a move: at most 10% more at card 5,000 than at card 50", said, growth <= 0.1)

    with ours(20 * SEATS, on_redis=True, ERS_PACE_BLITZ_MS=10, ERS_MAX_MESSAGES_A_SECOND=500) as system:
        system.beat = Beat(card=0.028, slap=0)
        uvloop.run(run(system))


SCENES: dict[str, Callable[[Targets], None]] = {
    "idle": idle,
    "browsing": browsing,
    "full": full,
    "full-uvicorn": partial(full, server="uvicorn"),
    "watchers": watchers,
    "long-game": long_game,
}
