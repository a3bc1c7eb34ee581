"""Tables with bots: what they cost, and whether the bots are on time."""

import asyncio
import random
from statistics import median

import uvloop

from bench import hosting
from bench.figures import Targets, median_and_range, percentile, print_table
from bench.line import Frame
from bench.players import Player, later
from bench.speed.ours import Ours, ours
from bench.speed.rhythm import SEATS
from bench.speed.systems import cpu_seconds, family
from tests.harness import web
from tests.harness.process import free_port

BOTS = ("zap", "vex", "rook")
TABLES = 200
ROUNDS = 3
SECONDS = 8


class _Witness(Player):
    """Plays along, and notes how long after its time each bot's slap was played."""

    lateness: list[int]

    def see(self, frame: Frame) -> None:
        slaps = [frame["slap"]] if "slap" in frame else frame.get("taking", {}).get("slaps", [])
        self.lateness += [slap["arrived"] - slap["reaction"] for slap in slaps]
        if "board" in frame:
            self.flip_if_turn()


def punctuality(targets: Targets) -> None:
    port, lateness = free_port(), list[int]()

    async def open_table(system: Ours) -> None:
        host = _Witness(system.url, next(system.sessions))
        host.lateness = lateness
        await hosting.gather_table([host], {"decks": 2}, bots=BOTS)
        await hosting.start(host)

    def slow_tasks() -> float:
        """A task that took this long might have missed its time, which then shows nowhere else."""
        lines = web.fetch(f"http://127.0.0.1:{port}/").text.splitlines()
        bots = [
            line for line in lines if line.startswith("slap_task_delay_seconds_bucket") and "bots" in line
        ]
        quick, every = (
            next(float(line.split()[1]) for line in bots if f'"{le}"' in line) for le in ("0.1", "+Inf")
        )
        return every - quick

    async def run(system: Ours) -> None:
        await hosting.a_few_at_a_time(open_table(system) for _ in range(100))
        await asyncio.sleep(3)
        slow = slow_tasks()
        lateness.clear()
        await asyncio.sleep(30)
        late = sum(each > 20 for each in lateness) + slow_tasks() - slow
        share = 1 - late / max(len(lateness), 1)
        said = f"{share:.1%} of {len(lateness)}; p99 {percentile(lateness, 0.99)} ms"
        targets.check("100 tables of bots: 99% of slaps within 20 ms", said, bool(lateness) and share >= 0.99)

    with ours(100, on_redis=True) as system:
        system.site.processes["worker"].stop()
        system.site.start("worker", "worker", ERS_METRICS_PORT=port).wait_for("is running")
        uvloop.run(run(system))


class _Person(Player):
    """Flips on the same uneven beat as a bot, and slaps every pattern."""

    def see(self, frame: Frame) -> None:
        if frame["type"] == "card" and self.patterns():
            self.slap_after(random.uniform(280, 450))
        if "board" in frame and self.board["turn"] == self.seat:
            later(self.room["setup"]["pace_ms"] * random.lognormvariate(0, 0.25), self.flip_if_turn)


def _cpu_us(bots: tuple[str, ...]) -> float:
    """For a card, in all the site's processes, when people fill the seats that these bots leave."""

    async def open_table(system: Ours) -> Player:
        people = [_Person(system.url, next(system.sessions)) for _ in range(SEATS - len(bots))]
        await hosting.gather_table(people, {"decks": 2}, bots=bots)
        await hosting.start(people[0])
        return people[0]

    async def run(system: Ours) -> float:
        hosts = await hosting.a_few_at_a_time(open_table(system) for _ in range(TABLES))
        await asyncio.sleep(3)
        processes = family(system.processes)
        cpu, cards = cpu_seconds(processes), sum(host.board["laid"] for host in hosts)
        await asyncio.sleep(SECONDS)
        laid: int = sum(host.board["laid"] for host in hosts) - cards
        return (cpu_seconds(processes) - cpu) / laid * 1e6

    with ours(TABLES * SEATS, on_redis=True, ERS_SERVER="uvicorn") as system:
        return uvloop.run(run(system))


def cost(targets: Targets) -> None:
    kinds = {"Four people": (), "Three people and a bot": BOTS[:1], "One person and three bots": BOTS}
    rounds = [{name: _cpu_us(bots) for name, bots in kinds.items()} for _ in range(ROUNDS)]
    ratios = {name: [each[name] / each["Four people"] for each in rounds] for name in kinds}
    print(f"{TABLES} tables on Redis and Uvicorn, in {ROUNDS} interleaved rounds\n")
    rows = [
        (name, median_and_range([each[name] for each in rounds], 0), median_and_range(ratios[name]))
        for name in kinds
    ]
    print_table(("At each table", "CPU, µs/card", "÷ four people"), rows)
    worst = max(map(median, ratios.values()))
    targets.check("A table with bots: at most twice the CPU of one without", f"{worst:.2f} times", worst <= 2)
