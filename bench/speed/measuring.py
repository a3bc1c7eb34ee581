"""Loads a server with tables, and measures it."""

import asyncio
import gc
import time
from typing import NamedTuple

from bench import hosting
from bench.figures import percentile
from bench.speed.rhythm import SEATS, Log, Rhythm
from bench.speed.systems import System, cpu_seconds, family

SETTLE = 4  # seconds, for the opening probes and the first cards
RECOVER = 1
GRACE = 5  # a command that has had no answer for this long is lost


class Reading(NamedTuple):
    """Times are in ms."""

    tables: int
    cards_a_second: float
    p50: float
    p99: float
    cpu_us: float  # for each card
    front_cpu_us: float  # the part of that in the process that holds the sockets
    kb_a_socket: float
    lost: int
    generator_cpu: float  # a share of one core
    generator_p99: float  # how late its timers ran


class Load:
    def __init__(self, system: System) -> None:
        self.system = system
        self.log = Log()
        self.tables: list[Rhythm] = []
        self._idle_bytes = system.processes[0].memory_info().rss

    async def grow_to(self, size: int, settle: float = SETTLE) -> None:
        self.log.is_settling = True
        more = (self.system.open_table(self.log) for _ in range(size - len(self.tables)))
        self.tables += await hosting.a_few_at_a_time(more, 8)
        await self.system.begin()
        await asyncio.sleep(settle)
        self.log.is_settling = False

    async def measure(self, seconds: float) -> Reading:
        log, processes = self.log, family(self.system.processes)
        # A stall of the generator would count as latency, and send a burst of commands after it.
        gc.disable()
        await asyncio.sleep(RECOVER)
        cpu, own_cpu = cpu_seconds(processes), time.process_time()
        front_cpu = cpu_seconds(processes[:1])
        log.restart()
        began = time.monotonic()
        await asyncio.sleep(seconds)
        ended, cards, tardiness = time.monotonic(), max(log.cards, 1), list(log.tardiness)
        own_cpu = time.process_time() - own_cpu
        cpu, front_cpu = cpu_seconds(processes) - cpu, cpu_seconds(processes[:1]) - front_cpu
        grown = self.system.processes[0].memory_info().rss - self._idle_bytes
        lost = await self._count_unanswered(ended) + log.failures
        gc.enable()
        return Reading(
            tables=len(self.tables),
            cards_a_second=cards / (ended - began),
            p50=percentile(log.latencies, 0.5),
            p99=percentile(log.latencies, 0.99),
            cpu_us=cpu / cards * 1e6,
            front_cpu_us=front_cpu / cards * 1e6,
            kb_a_socket=grown / 1000 / (len(self.tables) * SEATS),
            lost=lost,
            generator_cpu=own_cpu / (ended - began),
            generator_p99=percentile(tardiness, 0.99),
        )

    async def _count_unanswered(self, sent_by: float) -> int:
        while unanswered := sum(sent <= sent_by for sent in self.log.awaited.values()):
            if time.monotonic() > sent_by + GRACE:
                break
            await asyncio.sleep(0.05)
        return unanswered

    def stop(self) -> None:
        for table in self.tables:
            table.is_stopped = True
