"""Times the pages and the API over HTTP, on a cluster with a large database, while games are played."""

import asyncio
import tempfile
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address
from itertools import count
from typing import NamedTuple

import uvloop

from bench import figures, hosting
from bench.pages.addresses import Visit, visits
from bench.pages.filling import MATCHES, PLAYERS, RUNS, Landmarks, fill
from bench.speed.measuring import Load
from bench.speed.ours import Ours
from bench.speed.rhythm import SEATS
from games import cores
from tests.harness import services
from tests.harness.clients import fetch
from tests.harness.sites import Site, cluster_site

TABLES = 100
AT_ONCE = 4
REQUESTS = 100
TARGET_MS = 100

# Each request comes from an address of its own, as if through the proxy, so that none is throttled.
_callers = count(int(IPv4Address("127.2.0.0")))


class Timing(NamedTuple):
    p95: float
    p50: float
    visit: Visit

    def cells(self) -> list[str]:
        return [
            f"{self.p50:.0f}",
            f"{self.p95:.0f}",
            f"{self.visit.path} as {self.visit.viewer or 'a visitor'}",
        ]


def measure(targets: figures.Targets) -> None:
    # As the docs advise for a busy site.
    tuning = {"cores": sorted(cores.ALLOWED), "ERS_SERVER": "uvicorn"}
    with (
        services.redis_server() as redis_url,
        services.postgres_server() as postgres_url,
        tempfile.TemporaryDirectory() as folder,
        cluster_site(folder, redis_url, postgres_url, **hosting.CROWD, **tuning) as site,
    ):
        # Its sweep would void the matches in play that have rows but no live table.
        site.processes.pop("beat").stop()
        began = time.monotonic()
        marks = fill(site)
        took = time.monotonic() - began
        print(f"{PLAYERS:,} players, {MATCHES:,} matches and {RUNS:,} runs, written in {took:.0f} s\n")
        uvloop.run(_beside_games(site, marks, targets))


async def _beside_games(site: Site, marks: Landmarks, targets: figures.Targets) -> None:
    system = Ours(site, [], TABLES * SEATS)
    load = Load(system)
    await load.grow_to(TABLES)
    load.log.restart()
    began = time.monotonic()
    await asyncio.to_thread(_report, site.urls, marks._replace(table=next(iter(system.tables))), targets)
    load.stop()
    rate, p99 = load.log.cards / (time.monotonic() - began), figures.percentile(load.log.latencies, 0.99)
    said = f"{rate:.0f} cards a second, with a p99 of {p99:.0f} ms"
    targets.check(f"{TABLES} tables played meanwhile", said, rate > TABLES)


def _report(urls: list[str], marks: Landmarks, targets: figures.Targets) -> None:
    rows = [["baseline", "1", *time_visit(urls, marks.sessions, Visit("/healthz")).cells()]]
    everything: list[Timing] = []
    for name, group in visits(marks).items():
        timings = sorted(
            (time_visit(urls, marks.sessions, visit) for visit in group), key=lambda timing: -timing.p95
        )
        rows.append([name, str(len(group)), *timings[0].cells()])
        rows += [["", "", *timing.cells()] for timing in timings[1:] if timing.p95 >= TARGET_MS]
        everything += timings
    print(f"The slowest address of each kind, and any other that misses, over {REQUESTS} requests each:\n")
    figures.print_table(("Pages", "Addresses", "p50, ms", "p95, ms", "Slowest"), rows)
    worst, missed = max(each.p95 for each in everything), sum(each.p95 >= TARGET_MS for each in everything)
    targets.check(
        f"Pages and API, {AT_ONCE} at a time: p95 under {TARGET_MS} ms",
        f"{missed} of {len(everything)} addresses miss; the slowest takes {worst:.0f} ms",
        not missed,
    )


def time_visit(urls: list[str], sessions: Mapping[str, str], visit: Visit) -> Timing:
    """Each client asks again as soon as it has its answer. They are shared evenly by the web processes."""
    session = sessions[visit.viewer] if visit.viewer else None

    def ask(url: str) -> float:
        caller, began = str(IPv4Address(next(_callers))), time.perf_counter()
        reply = fetch(url, visit.path, session, X_Forwarded_For=caller, Accept_Encoding="gzip")
        assert reply.status == visit.status, f"{visit} was answered with {reply.status}"
        return (time.perf_counter() - began) * 1000

    def client(number: int) -> list[float]:
        return [ask(urls[number % len(urls)]) for _ in range(REQUESTS // AT_ONCE)]

    for url in urls:
        ask(url)  # compiles the templates
    with ThreadPoolExecutor(AT_ONCE) as threads:
        times = [each for some in threads.map(client, range(AT_ONCE)) for each in some]
    return Timing(figures.percentile(times, 0.95), figures.percentile(times, 0.5), visit)
