"""Times the pages and the API over HTTP, on a cluster with a large database."""

import tempfile
import time
from ipaddress import IPv4Address
from itertools import count
from typing import NamedTuple

from bench import figures
from bench.effort import effort_ms
from bench.pages.addresses import Visit, visits
from bench.pages.filling import MATCHES, PLAYERS, RUNS, Landmarks, fill
from tests.harness import services
from tests.harness.clients import fetch
from tests.harness.sites import cluster_site

REQUESTS = 20
TARGET_MS = 100

# Each request comes from an address of its own, as if through the proxy, so that none is throttled.
_callers = (str(IPv4Address("127.1.0.0") + number) for number in count())


class Timing(NamedTuple):
    p95: float
    p50: float
    effort: float  # ms of processor time a request: the site's, its stores' and the client's
    visit: Visit

    def cells(self) -> list[str]:
        asked = f"{self.visit.path} as {self.visit.viewer or 'a visitor'}"
        return [f"{self.p50:.0f}", f"{self.p95:.0f}", f"{self.effort:.0f}", asked]


def measure(targets: figures.Targets) -> None:
    with (
        services.redis_server() as redis_url,
        services.postgres_server() as postgres_url,
        tempfile.TemporaryDirectory() as folder,
        cluster_site(folder, redis_url, postgres_url, webs=1, ERS_TRUSTED_PROXIES=1) as site,
    ):
        # Its sweep would void the matches in play, which have rows but no live table.
        site.processes["beat"].stop()
        began = time.monotonic()
        marks = fill(site)
        took = time.monotonic() - began
        print(f"{PLAYERS:,} players, {MATCHES:,} matches and {RUNS:,} runs, written in {took:.0f} s\n")
        _report(site.urls[0], marks, targets)


def _report(url: str, marks: Landmarks, targets: figures.Targets) -> None:
    rows = [["baseline", "1", *_time(url, marks, Visit("/healthz")).cells()]]
    everything: list[Timing] = []
    for name, group in visits(marks).items():
        timings = sorted((_time(url, marks, visit) for visit in group), key=lambda timing: -timing.p95)
        rows.append([name, str(len(group)), *timings[0].cells()])
        rows += [["", "", *timing.cells()] for timing in timings[1:] if timing.p95 >= TARGET_MS]
        everything += timings
    print(f"The slowest address of each kind, and any other that misses, over {REQUESTS} requests each:\n")
    figures.print_table(("Pages", "Addresses", "p50, ms", "p95, ms", "CPU, ms", "Slowest"), rows)
    worst = max(timing.p95 for timing in everything)
    targets.check(
        f"pages and API: p95 under {TARGET_MS} ms",
        f"{worst:.0f} ms at the slowest of {len(everything)} addresses",
        worst < TARGET_MS,
    )


def _time(url: str, marks: Landmarks, visit: Visit) -> Timing:
    session = marks.sessions[visit.viewer] if visit.viewer else None

    def ask() -> float:
        began = time.perf_counter()
        reply = fetch(url, visit.path, session, X_Forwarded_For=next(_callers), Accept_Encoding="gzip")
        assert reply.status == visit.status, f"{visit} was answered with {reply.status}"
        return (time.perf_counter() - began) * 1000

    ask()  # compiles the templates
    spent = effort_ms()
    times = [ask() for _ in range(REQUESTS)]
    effort = (effort_ms() - spent) / REQUESTS
    return Timing(figures.percentile(times, 0.95), figures.percentile(times, 0.5), effort, visit)
