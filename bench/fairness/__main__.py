"""`make bench-fairness`."""

import argparse
import asyncio
import json
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import uvloop

from bench import hosting
from bench.fairness import duels, people, report
from bench.fairness.browsers import race_browsers
from bench.fairness.duels import FAR, Case, Tally
from bench.fairness.proxy import delaying
from bench.figures import Targets, hardware, share_with_interval
from tests.harness import services
from tests.harness.clients import sign_up
from tests.harness.sites import cluster_site

LAGS = (10, 50, 100, 200, 250, 400)
CHEATS = {
    "Claims 0, next door": Case(0, claims_zero=True),
    "Claims 0, 100 ms away": Case(100, claims_zero=True),
    "Claims 0 and delays its probes": Case(0, claims_zero=True, delays_probes=275),
    "Always reacts in 250 ms": Case(0, fixed_reaction=250),
    "Delays its probes 100 ms, and claims 100 ms less": Case(0, delays_probes=100, shaves_claims=True),
}
FEW_TABLES = 4
FEW_RACES = 400
SECONDS_A_RACE = 8  # over twice what one takes, after which the run stops by itself
_SLAPS_UNTIL_FLAGGED = """
import json
from games.models import Case, Reflex
def slaps(case):
    return Reflex.objects.filter(user=case.user_id, match__created_at__lte=case.match.created_at).count()
print(json.dumps({case.user_id: slaps(case) for case in Case.objects.order_by("-id")}))
"""

Plan = list[tuple[Tally, int, int]]  # each case, with its numbers of tables and of races


async def run_duels(plan: Plan, near: str, far: Mapping[int, str], sessions: Iterator[str]) -> None:
    tables = [(tally, races) for tally, count, races in plan for _ in range(count)]
    seated = await hosting.a_few_at_a_time(
        (duels.sit_down(t, (near, far[t.case.lag]), (next(sessions), next(sessions))) for t, _ in tables), 16
    )
    games = (
        duels.play(tally, players, races) for (tally, races), players in zip(tables, seated, strict=True)
    )
    with suppress(TimeoutError):
        async with asyncio.timeout(60 + SECONDS_A_RACE * max(races / count for _, count, races in plan)):
            await asyncio.gather(*games)


def check_people(count: int, targets: Targets) -> None:
    kinds, flagged = people.census(count, seed=1)
    print(
        "Simulated people flagged:",
        ", ".join(f"{flagged[k]} of {n} {k}" for k, n in kinds.most_common()),
        "\n",
    )
    share = share_with_interval(flagged.total(), count)
    targets.check(
        "Under 0.1% of people are flagged",
        f"{flagged.total()} of {count}, {share}",
        flagged.total() < count / 1000,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Races scripted players on a cluster, through a delaying proxy."
    )
    parser.add_argument("--races", type=int, default=2500, help="in each case (default: %(default)s)")
    parser.add_argument("--tables", type=int, default=20, help="for each case (default: %(default)s)")
    parser.add_argument("--browser-races", type=int, default=100)
    parser.add_argument("--people", type=int, default=10_000)
    parser.add_argument("--plot", type=Path, help="an SVG file to draw the shares in")
    options = parser.parse_args()

    faster, equal = ([Tally(Case(lag, faster_by)) for lag in LAGS] for faster_by in (10, None))
    loopback, cheats = Tally(Case(0)), {name: Tally(case) for name, case in CHEATS.items()}
    plan = [(tally, options.tables, options.races) for tally in (*faster, *equal, loopback)]
    unopposed = [Tally(Case(lag, is_unopposed=True)) for lag in LAGS[-2:]]
    plan += [(tally, FEW_TABLES, min(FEW_RACES, options.races)) for tally in (*cheats.values(), *unopposed)]
    tables, targets = sum(count for _, count, _ in plan), Targets()
    print(f"{tables} tables at once, on {hardware()}\n", flush=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        services.redis_server() as redis,
        services.postgres_server() as postgres,
        cluster_site(folder, redis, postgres, **hosting.CROWD, ERS_COUNTDOWN_MS=500) as site,
        delaying(site.urls[1], LAGS) as proxies,
    ):
        sessions = iter(sign_up(site, 2 * tables + 2))
        uvloop.run(run_duels(plan, site.urls[0], proxies | {0: site.urls[1]}, sessions))
        winners = race_browsers((site.urls[0], proxies[200]), list(sessions), 30, options.browser_races)
        flagged_after = json.loads(site.shell(_SLAPS_UNTIL_FLAGGED))

    report.honest(faster, equal, options.races, targets)
    report.harmless([*faster, *equal, *unopposed], flagged_after, targets)
    report.verdicts(loopback, targets)
    report.cheats(cheats, flagged_after, targets)
    won = winners.count(FAR)
    is_met = len(winners) >= options.browser_races and won >= 0.99 * len(winners)
    targets.check("A browser 200 ms away and 30 ms faster wins 99%", f"{won} of {len(winners)}", is_met)
    check_people(options.people, targets)
    targets.print()
    if options.plot:
        report.plot(faster, equal, options.plot)
    sys.exit(not targets.all_met)


if __name__ == "__main__":
    main()
