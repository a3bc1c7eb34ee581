"""Our server, the peer and the floor under the same load."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import uvloop
from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.figures import Targets, print_table
from bench.speed.floor import floor
from bench.speed.measuring import Load, Reading
from bench.speed.ours import ours
from bench.speed.peer import peer
from bench.speed.rhythm import SEATS
from bench.speed.systems import System

SIZES = (50, 100, 300, 500, 1000)
HEADLINE = 500
REDIS, EMBEDDED, PEER, FLOOR = "Slap on Redis", "Slap embedded", "boardgame.io", "bare Daphne"
UVICORN = "Slap on Redis and Uvicorn"

Readings = Mapping[str, Mapping[int, Reading]]


async def _climb(system: System, seconds: float) -> dict[int, Reading]:
    load, readings = Load(system), {}
    for size in SIZES:
        await load.grow_to(size)
        readings[size] = await load.measure(seconds)
    load.stop()
    return readings


def compare(seconds: float, targets: Targets) -> Readings:
    players = SEATS * SIZES[-1]
    systems: dict[str, Callable[[], AbstractContextManager[System]]] = {
        REDIS: lambda: ours(players, on_redis=True),
        PEER: peer,
        UVICORN: lambda: ours(players, on_redis=True, ERS_SERVER="uvicorn"),
        FLOOR: floor,
        EMBEDDED: lambda: ours(players, on_redis=False),
    }
    readings = {}
    for name, start in systems.items():
        with start() as system:
            readings[name] = uvloop.run(_climb(system, seconds))
        print(name, end="\n\n")
        _print(list(readings[name].values()))
    _check(readings, targets)
    return readings


def _print(readings: Sequence[Reading]) -> None:
    heading = ("Tables", "Cards/s", "p50 ms", "p99 ms", "CPU µs/card", "KB/socket", "Lost", "Generator")
    rows = [
        (
            *(each.tables, round(each.cards_a_second), f"{each.p50:.1f}", f"{each.p99:.1f}"),
            *(round(each.cpu_us), round(each.kb_a_socket), each.lost),
            f"{each.generator_cpu:.0%} CPU, p99 {each.generator_p99:.1f} ms late",
        )
        for each in readings
    ]
    print_table(heading, rows)


def summary(readings: Readings) -> dict[str, float]:
    mine, peers, floors = (readings[name][HEADLINE] for name in (REDIS, PEER, FLOOR))
    return {
        "tables": HEADLINE,
        "p99_ratio": round(mine.p99 / peers.p99, 3),
        "cpu_ratio": round(mine.cpu_us / peers.cpu_us, 3),
        "floor_ratio": round(mine.cpu_us / floors.cpu_us, 3),
        "lost": mine.lost,
    }


def _check(readings: Readings, targets: Targets) -> None:
    ratios, mine = summary(readings), readings[REDIS]
    for name, target, most in (
        ("p99_ratio", "p99 at 500 tables: at most half the peer's", 0.5),
        ("cpu_ratio", "CPU for a move: no more than the peer's", 1),
        ("floor_ratio", "CPU for a move: at most twice the floor's", 2),
    ):
        targets.check(target, f"{ratios[name]:.2f} times", ratios[name] <= most)
    rate = mine[HEADLINE].cards_a_second / readings[PEER][HEADLINE].cards_a_second
    targets.check(
        "Cards a second at 500 tables: within 3% of the peer's", f"{rate:.1%}", abs(rate - 1) < 0.03
    )
    lost = mine[HEADLINE].lost + mine[SIZES[-1]].lost
    targets.check("Nothing lost at 500 or 1,000 tables", f"{lost} lost", lost == 0)
    growth = mine[HEADLINE].cpu_us / mine[SIZES[0]].cpu_us - 1
    targets.check(
        "CPU for a move: at most 10% more at 500 tables than at 50", f"{growth:+.0%}", growth <= 0.1
    )
    memory = mine[SIZES[-1]].kb_a_socket
    targets.check("At most 40 KB a socket", f"{memory:.0f} KB", memory <= 40)
    busiest = max(each.generator_cpu for sizes in readings.values() for each in sizes.values())
    targets.check("The generator uses under half a core", f"{busiest:.0%} at most", busiest < 0.5)
    late = max(sizes[HEADLINE].generator_p99 for sizes in readings.values())
    targets.check("At 500 tables, its timers' p99 is under 5 ms late", f"{late:.1f} ms", late < 5)


def plot(readings: Readings, path: Path) -> None:
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    latency, cpu = figure.subplots(1, 2)
    for (name, sizes), marker in zip(readings.items(), "osv^d", strict=True):
        latency.plot(SIZES, [each.p99 for each in sizes.values()], marker=marker, label=name)
        cpu.plot(SIZES, [each.cpu_us for each in sizes.values()], marker=marker, label=name)
    latency.set(title="p99, ms", xlabel="Tables", yscale="log")
    cpu.set(title="CPU for each card, µs", xlabel="Tables", ylim=0)
    cpu.legend()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
