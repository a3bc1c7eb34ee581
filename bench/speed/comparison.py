"""Our server, the peers and the floors under the same load, in interleaved rounds."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from statistics import median

import uvloop
from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.figures import Targets, median_and_range, print_table
from bench.speed.floor import floor
from bench.speed.measuring import Load, Reading
from bench.speed.ours import ours
from bench.speed.peers.boardgame import boardgame
from bench.speed.peers.colyseus import colyseus
from bench.speed.rhythm import SEATS
from bench.speed.systems import System

TABLES = 500
OVERLOAD = 1000
UVICORN, DAPHNE = "Slap on Uvicorn", "Slap on Daphne"
BOARDGAME, COLYSEUS = "boardgame.io", "Colyseus"
UVICORN_FLOOR, DAPHNE_FLOOR = "bare Uvicorn", "bare Daphne"

Start = Callable[[], AbstractContextManager[System]]
Rounds = Mapping[str, Sequence[Reading]]  # by server, one for each round


def _slap(tables: int, server: str, *, on_redis: bool = True) -> Start:
    return partial(ours, SEATS * tables, on_redis=on_redis, ERS_SERVER=server)


# Those that are compared are neighbours, so that the machine has the least time to drift between them.
_SERVERS: dict[str, Start] = {
    COLYSEUS: colyseus,
    BOARDGAME: boardgame,
    UVICORN: _slap(TABLES, "uvicorn"),
    UVICORN_FLOOR: partial(floor, "uvicorn"),
    DAPHNE: _slap(TABLES, "daphne"),
    DAPHNE_FLOOR: partial(floor, "daphne"),
}
_OVERLOADED: dict[str, Start] = {
    UVICORN: _slap(OVERLOAD, "uvicorn"),
    f"{UVICORN}, embedded": _slap(OVERLOAD, "uvicorn", on_redis=False),
}


def _measure(start: Start, tables: int, seconds: float) -> Reading:
    """On a server that is started afresh, and runs alone."""

    async def run(system: System) -> Reading:
        load = Load(system)
        await load.grow_to(tables)
        reading = await load.measure(seconds)
        load.stop()
        return reading

    with start() as system:
        return uvloop.run(run(system))


def compare(count: int, seconds: float, targets: Targets) -> Rounds:
    rounds = defaultdict(list)
    for number in range(count):
        # Every other round runs backwards, so that a steady drift favours nobody.
        for name in reversed(_SERVERS) if number % 2 else _SERVERS:
            rounds[name].append(reading := _measure(_SERVERS[name], TABLES, seconds))
            print(
                f"Round {number + 1}, {name}: p99 {reading.p99:.1f} ms, {reading.cpu_us:.0f} µs", flush=True
            )
    print(f"\nAt {TABLES} tables: the median of {count} rounds, and the range\n")
    _print({name: rounds[name] for name in _SERVERS})
    _print_ratios(rounds)
    _check(rounds, targets)
    return rounds


def overload(targets: Targets) -> None:
    """With the limit of games lifted. One Daphne process cannot seat so many: `full` measures its limit."""
    for name, start in _OVERLOADED.items():
        reading = _measure(start, OVERLOAD, 10)
        _print({name: [reading]})
        target = f"{name}: nothing lost at {OVERLOAD:,} tables"
        targets.check(target, f"{reading.lost} lost", not reading.lost)


def tail(_targets: Targets) -> None:
    """Shows how much of the p99 is a move's own time, and how much is queueing behind other tables' moves."""

    async def run(name: str, system: System) -> list[Sequence[object]]:
        load = Load(system)
        rows: list[Sequence[object]] = []
        for tables in (TABLES // 10, TABLES // 2, TABLES):
            await load.grow_to(tables)
            readings = [await load.measure(5) for _ in range(3)]
            busy = median(each.front_cpu_us * each.cards_a_second / 1e6 for each in readings)
            p50, p99 = median(each.p50 for each in readings), [each.p99 for each in readings]
            rows.append((name, tables, f"{busy:.0%}", f"{p50:.1f}", median_and_range(p99, 1)))
        load.stop()
        return rows

    rows: list[Sequence[object]] = []
    for name in (UVICORN, BOARDGAME):
        with _SERVERS[name]() as system:
            rows += uvloop.run(run(name, system))
    print_table(("Server", "Tables", "Its process is busy", "p50, ms", "p99, ms"), rows)


def _print(rounds: Rounds) -> None:
    def cell(readings: Sequence[Reading], figure: str, digits: int = 0, *, ranged: bool = False) -> str:
        values = [getattr(each, figure) for each in readings]
        return median_and_range(values, digits) if ranged and values[1:] else f"{median(values):.{digits}f}"

    heading = ("Server", "Cards/s", "p50, ms", "p99, ms", "CPU, µs/card", "In its web process", "KB/socket")
    rows = [
        (
            *(name, cell(each, "cards_a_second"), cell(each, "p50", 1), cell(each, "p99", 1, ranged=True)),
            *(cell(each, "cpu_us", ranged=True), cell(each, "front_cpu_us"), cell(each, "kb_a_socket")),
            sum(reading.lost for reading in each),
        )
        for name, each in rounds.items()
    ]
    print_table((*heading, "Lost"), rows)


def ratios(rounds: Rounds, figure: str, mine: str, other: str) -> list[float]:
    """One for each round, between two readings of that round."""
    pairs = zip(rounds[mine], rounds[other], strict=True)
    return [getattr(one, figure) / getattr(two, figure) for one, two in pairs]


def _print_ratios(rounds: Rounds) -> None:
    rows = [
        (
            f"{mine} ÷ {other}",
            *(median_and_range(ratios(rounds, of, mine, other)) for of in ("p99", "cpu_us")),
        )
        for mine, own_floor in ((UVICORN, UVICORN_FLOOR), (DAPHNE, DAPHNE_FLOOR))
        for other in (BOARDGAME, COLYSEUS, own_floor)
    ]
    print_table(("Ratio", "p99", "CPU for a card"), rows)


def summary(rounds: Rounds) -> dict[str, float]:
    def middle(figure: str, other: str) -> float:
        return round(median(ratios(rounds, figure, UVICORN, other)), 3)

    return {
        "tables": TABLES,
        "p99_ratio": middle("p99", BOARDGAME),
        "cpu_ratio": middle("cpu_us", BOARDGAME),
        "floor_ratio": middle("cpu_us", UVICORN_FLOOR),
        "lost": sum(reading.lost for reading in rounds[UVICORN]),
        "colyseus_p99_ratio": middle("p99", COLYSEUS),
        "colyseus_cpu_ratio": middle("cpu_us", COLYSEUS),
    }


def _check(rounds: Rounds, targets: Targets) -> None:
    found = summary(rounds)
    for name, target, most in (
        ("p99_ratio", "p99: at most half of boardgame.io's", 0.5),
        ("colyseus_p99_ratio", "p99: no more than Colyseus's", 1),
        ("cpu_ratio", "CPU for a card: at most 0.75 of boardgame.io's", 0.75),
    ):
        targets.check(f"{UVICORN}, {target}", f"{found[name]:.2f} times", found[name] <= most)
    targets.check(f"{UVICORN}: nothing lost at {TABLES} tables", f"{found['lost']} lost", not found["lost"])
    rate = median(ratios(rounds, "cards_a_second", UVICORN, BOARDGAME))
    targets.check("Cards a second: within 3% of boardgame.io's", f"{rate:.1%}", abs(rate - 1) < 0.03)
    busiest = max(each.generator_cpu for readings in rounds.values() for each in readings)
    targets.check("The generator uses under half a core", f"{busiest:.0%} at most", busiest < 0.5)
    late = max(median(each.generator_p99 for each in readings) for readings in rounds.values())
    targets.check("Its timers' p99 is under 5 ms late", f"{late:.1f} ms at the worst server", late < 5)


def plot(rounds: Rounds, path: Path) -> None:
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    latency, cpu = figure.subplots(1, 2, sharey=True)
    for name in reversed(_SERVERS):
        names = [name] * len(rounds[name])
        latency.plot([each.p99 for each in rounds[name]], names, "o", alpha=0.6)
        cpu.plot([each.cpu_us for each in rounds[name]], names, "o", alpha=0.6)
    latency.set(title="p99 in each round, ms", xscale="log")
    cpu.set(title="CPU for a card in each round, µs", xlim=0)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
