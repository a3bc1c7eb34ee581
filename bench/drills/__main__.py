"""`make drills`."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from bench.drills import audit, connections, crowd, faults, knockout, stages
from bench.drills.stages import Stage
from bench.figures import hardware, print_table
from tests.harness.clients import sign_up

Staging = Callable[[Path, str], AbstractContextManager[Stage]]


class Drill(NamedTuple):
    staging: Staging
    strike: Callable[[Stage, crowd.Sightings], Iterator[str]]
    shared_staging: Staging  # in the short form, which strikes each site with several drills in turn


# In the short form `empty-redis` must be the last on its site, since the games that it voids never end.
DRILLS = {
    "kill-web": Drill(stages.cluster, faults.kill_web, stages.behind_pgbouncer),
    "rolling-restart": Drill(stages.cluster, faults.rolling_restart, stages.behind_pgbouncer),
    "pgbouncer": Drill(stages.behind_pgbouncer, connections.restart_pgbouncer, stages.behind_pgbouncer),
    "kill-worker": Drill(stages.cluster, faults.kill_worker, stages.behind_pgbouncer),
    "stop-worker": Drill(stages.cluster, faults.stop_worker, stages.behind_pgbouncer),
    "failover-redis": Drill(stages.behind_relays, connections.fail_over_redis, stages.behind_relays),
    "silent-redis": Drill(stages.behind_relays, connections.silence_redis, stages.behind_relays),
    "silent-postgres": Drill(stages.behind_relays, connections.silence_postgres, stages.behind_relays),
    "stop-postgres": Drill(stages.cluster, faults.stop_postgres, stages.behind_relays),
    "restart-redis": Drill(stages.cluster, faults.restart_redis, stages.behind_relays),
    "stall-redis": Drill(stages.cluster, faults.stall_redis, stages.behind_relays),
    "empty-redis": Drill(stages.cluster, faults.empty_redis, stages.behind_relays),
    "kill-embedded": Drill(stages.embedded, faults.kill_embedded, stages.on_a_small_disk),
    "fill-disk": Drill(stages.on_a_small_disk, faults.fill_disk, stages.on_a_small_disk),
}
NAMES = (*DRILLS, "knockout")
SERVERS = ("daphne", "uvicorn")
TABLES = 20
WARM_UP = 4  # seconds after all are dealt: the first games are then near their end
LONGEST = 300
_OPEN_MATCHES = """
import time
from games.models import Match
for _ in range(150):
    if Match.objects.filter(status="open").exists():
        time.sleep(0.2)
"""


@dataclass
class Findings:
    misses: list[str] = field(default_factory=list)
    returns: list[float] = field(default_factory=list)  # seconds from a dropped socket to its next card
    recoveries: list[float] = field(default_factory=list)


async def _strike(name: str, stage: Stage, seen: crowd.Sightings, found: Findings) -> None:
    began = time.monotonic()
    seen.forget_last_fault()
    stage.recoveries = []
    misses = await asyncio.to_thread(lambda: list(DRILLS[name].strike(stage, seen)))
    await asyncio.to_thread(stage.wait_until_ready)
    await asyncio.sleep(2)
    found.misses += [f"{name}: {miss}" for miss in misses]
    found.returns += [back - dropped for dropped, back in seen.gaps]
    found.recoveries += stage.recoveries
    recovered = "".join(f", back in {seconds:.1f} s" for seconds in stage.recoveries)
    print(f"  {name} took {time.monotonic() - began:.0f} s{recovered}", flush=True)


async def _play_through(names: Sequence[str], stage: Stage, players: crowd.Crowd) -> Findings:
    found, playing = Findings(), asyncio.create_task(players.play())
    for name in names:
        async with asyncio.timeout(LONGEST):
            await players.until_tables(TABLES)
        await asyncio.sleep(WARM_UP if name == names[0] else 0)
        await _strike(name, stage, players.sightings, found)
    players.is_leaving = True
    try:
        await asyncio.wait_for(playing, LONGEST)
    except TimeoutError:
        found.misses.append("some players never finished")
    return found


class Round(NamedTuple):
    """One site, and the drills that strike it in turn."""

    staging: Staging
    server: str
    names: list[str]

    def run(self, *, is_short: bool) -> tuple[audit.Evidence, Findings]:
        print(f"On {self.server}:", flush=True)
        with (
            tempfile.TemporaryDirectory(prefix="slap-drill-") as folder,
            self.staging(Path(folder), self.server) as stage,
        ):
            stage.is_short = is_short
            players = crowd.Crowd(stage.url, sign_up(stage.site, crowd.SIZE))
            found = asyncio.run(_play_through(self.names, stage, players))
            stage.site.shell(_OPEN_MATCHES)
            was_lost = "empty-redis" in self.names
            evidence = audit.Evidence.gather(stage.site, players.sightings, store_was_lost=was_lost)
            found.misses += audit.faults(evidence)
            if found.misses:
                print(*(process.log()[-3000:] for process in stage.site.processes.values()), file=sys.stderr)
        print(*found.misses[:10] or ["passed"], sep="\n", flush=True)
        return evidence, found


def _rounds(names: Sequence[str], servers: Sequence[str], *, is_short: bool) -> list[Round]:
    if not is_short:
        return [Round(DRILLS[name].staging, server, [name]) for name in names for server in servers]
    shared = defaultdict(list)
    for name in filter(names.__contains__, DRILLS):
        shared[DRILLS[name].shared_staging].append(name)
    # The site that takes the most drills is the second, and it gets the default server.
    turns = zip(shared.items(), cycle(reversed(servers)), strict=False)
    return [Round(staging, server, group) for (staging, group), server in turns]


_COLUMNS = (
    "Drill",
    "Server",
    "Passed",
    "Matches",
    "Events seen",
    "Void",
    "Unrated",
    "Slowest return",
    "Back in",
)


def _row(round_: Round, runs: Sequence[tuple[audit.Evidence, Findings]]) -> tuple[object, ...]:
    matches = [match for evidence, _ in runs for match in evidence.matches.values()]
    returns = [seconds for _, found in runs for seconds in found.returns]
    recoveries = [seconds for _, found in runs for seconds in found.recoveries]
    return (
        ", ".join(f"`{name}`" for name in round_.names),
        round_.server,
        f"{sum(not found.misses for _, found in runs)} of {len(runs)}",
        len(matches),
        sum(len(seen) for evidence, _ in runs for seen in evidence.sightings.events.values()),
        sum(match["status"] == "void" for match in matches),
        sum(match["kind"] == "ranked" and audit.is_unrated_for_bots(match) for match in matches),
        f"{max(returns):.1f} s" if returns else "none dropped",
        f"{max(recoveries):.1f} s" if recoveries else "",
    )


def _passes_knockout(server: str) -> bool:
    """It has players of its own, so it shares a site with no other drill."""
    print(f"On {server}:", flush=True)
    with (
        tempfile.TemporaryDirectory(prefix="slap-drill-") as folder,
        stages.cluster(Path(folder), server) as stage,
    ):
        if misses := knockout.run(stage):
            print(*(process.log()[-3000:] for process in stage.site.processes.values()), file=sys.stderr)
    print(*misses[:10] or ["passed"], sep="\n", flush=True)
    return not misses


def main() -> None:
    parser = argparse.ArgumentParser(description="Strikes a site while games are in play.")
    parser.add_argument("drills", nargs="*", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--runs", type=int, default=1, help="of each drill (default: %(default)s)")
    parser.add_argument(
        "--short", action="store_true", help="share three sites among all drills but `knockout`"
    )
    parser.add_argument(
        "--server",
        choices=(*SERVERS, "both"),
        help="with --short, `both` spreads the sites over the two (default: daphne, or both with --short)",
    )
    options = parser.parse_args()
    if unknown := set(options.drills) - set(NAMES):
        parser.error(f"there is no drill {unknown.pop()!r}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    settings.configure(USE_I18N=False)  # the replay reader words its errors through Django
    server = options.server or ("both" if options.short else "daphne")
    servers = SERVERS if server == "both" else (server,)

    print(f"On {hardware()}\n", flush=True)
    rows, has_missed, names = [], False, options.drills or (DRILLS if options.short else NAMES)
    if "knockout" in names:
        has_missed = False in [_passes_knockout(server) for server in servers * options.runs]
    for round_ in _rounds([name for name in names if name in DRILLS], servers, is_short=options.short):
        runs = [round_.run(is_short=options.short) for _ in range(options.runs)]
        has_missed |= any(found.misses for _, found in runs)
        rows.append(_row(round_, runs))
    print()
    if rows:
        print_table(_COLUMNS, rows)
    sys.exit(has_missed)


if __name__ == "__main__":
    main()
