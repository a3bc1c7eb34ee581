"""`make drills`."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from django.conf import settings

from bench.drills import audit, crowd
from bench.drills.faults import DRILLS, Drill, empty_redis
from bench.drills.stages import Stage
from bench.figures import hardware, print_table
from tests.harness.clients import sign_up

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


async def _play_through(drill: Drill, stage: Stage, players: crowd.Crowd) -> list[str]:
    playing = asyncio.create_task(players.play())
    async with asyncio.timeout(LONGEST):
        await players.until_tables(TABLES)
    await asyncio.sleep(WARM_UP)
    faults = await asyncio.to_thread(lambda: list(drill.strike(stage, players.sightings)))
    await asyncio.to_thread(stage.wait_until_ready)
    await asyncio.sleep(2)
    players.is_leaving = True
    try:
        await asyncio.wait_for(playing, LONGEST)
    except TimeoutError:
        faults.append("some players never finished")
    return faults


def run(drill: Drill) -> tuple[audit.Evidence, list[str]]:
    with tempfile.TemporaryDirectory(prefix="slap-drill-") as folder, drill.stage(Path(folder)) as stage:
        players = crowd.Crowd(stage.url, sign_up(stage.site, crowd.SIZE))
        faults = asyncio.run(_play_through(drill, stage, players))
        stage.site.shell(_OPEN_MATCHES)
        was_lost = drill.strike is empty_redis
        evidence = audit.Evidence.gather(stage.site, players.sightings, store_was_lost=was_lost)
        faults += audit.faults(evidence)
        if faults:
            print(stage.site.log()[-6000:], file=sys.stderr)
    return evidence, faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Strikes a site with twenty tables in play.")
    parser.add_argument("drills", nargs="*", help=f"any of {', '.join(DRILLS)} (default: all)")
    parser.add_argument("--runs", type=int, default=1, help="of each drill (default: %(default)s)")
    options = parser.parse_args()
    if unknown := set(options.drills) - DRILLS.keys():
        parser.error(f"there is no drill {unknown.pop()!r}")
    settings.configure(USE_I18N=False)  # the replay reader words its errors through Django

    print(f"On {hardware()}\n", flush=True)
    rows, failures = [], 0
    for name in options.drills or DRILLS:
        runs = [run(DRILLS[name]) for _ in range(options.runs)]
        passed = sum(not faults for _, faults in runs)
        failures += options.runs - passed
        print(
            f"{name}: {passed} of {options.runs} passed",
            *(f for _, fs in runs for f in fs[:10]),
            sep="\n  ",
            flush=True,
        )
        matches = [match for evidence, _ in runs for match in evidence.matches.values()]
        gaps = [back - dropped for evidence, _ in runs for dropped, back in evidence.sightings.gaps]
        rows.append(
            (
                f"`{name}`",
                f"{passed} of {options.runs}",
                len(matches),
                sum(len(seen) for evidence, _ in runs for seen in evidence.sightings.events.values()),
                sum(match["status"] == "void" for match in matches),
                sum(match["kind"] == "ranked" and audit.is_unrated_for_bots(match) for match in matches),
                f"{max(gaps):.1f} s" if gaps else "none dropped",
            )
        )
    print()
    print_table(("Drill", "Passed", "Matches", "Events seen", "Void", "Unrated", "Slowest return"), rows)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
