"""What ERS_CORE is worth: one page on a busy cluster, with its web processes pinned and not, in turn."""

import asyncio
import tempfile
from statistics import median

import uvloop

from bench import figures, hosting
from bench.pages.addresses import Visit
from bench.pages.serving import TABLES, Timing, time_visit
from bench.speed.measuring import Load
from bench.speed.ours import Ours
from bench.speed.rhythm import SEATS
from games import cores
from tests.harness import services
from tests.harness.clients import sign_up
from tests.harness.sites import Site, cluster_site

ROUNDS = 5
_HOME = Visit("/", "a member")


async def _beside_games(site: Site) -> Timing:
    sessions = {"a member": sign_up(site, 1)[0]}
    load = Load(Ours(site, [], TABLES * SEATS))
    await load.grow_to(TABLES)
    await asyncio.to_thread(time_visit, site.urls, sessions, _HOME)  # to warm up
    timing = await asyncio.to_thread(time_visit, site.urls, sessions, _HOME)
    load.stop()
    return timing


def measure(_targets: figures.Targets) -> None:
    setups = {"pinned": sorted(cores.ALLOWED), "not pinned": []}
    timings: dict[str, list[Timing]] = {name: [] for name in setups}
    with services.redis_server() as redis_url, services.postgres_server() as postgres_url:
        for number in range(ROUNDS):
            for name in sorted(setups, reverse=bool(number % 2)):
                with (
                    tempfile.TemporaryDirectory() as folder,
                    cluster_site(
                        folder, redis_url, postgres_url, cores=setups[name], **hosting.CROWD
                    ) as site,
                ):
                    timings[name].append(uvloop.run(_beside_games(site)))
    rows = []
    for figure in ("p50", "p95"):
        pinned, free = ([getattr(each, figure) for each in timings[name]] for name in setups)
        ratios = [one / other for one, other in zip(pinned, free, strict=True)]
        rows.append(
            [figure, f"{median(pinned):.0f}", f"{median(free):.0f}", figures.median_and_range(ratios)]
        )
    figures.print_table(("A member's home page", "Pinned, ms", "Not pinned, ms", "Ratio in a round"), rows)
