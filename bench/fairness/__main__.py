"""`make bench-fairness`."""

import argparse
import asyncio
import gc
import json
import sys
import tempfile
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path

import uvloop

from bench import hosting
from bench.fairness import duels, lateness, parties, people, report
from bench.fairness.browsers import SHAVER, Hand, race_browsers
from bench.fairness.duels import FAR, Case, Tally
from bench.fairness.lateness import Span
from bench.fairness.parties import DISTANT, DOZING_WIFI, GOOD_WIFI, Party
from bench.fairness.proxy import Link, delaying
from bench.fairness.stutter import stuttering
from bench.figures import Targets, hardware, share_with_interval
from bench.players import Player
from tests.harness import services
from tests.harness.clients import sign_up
from tests.harness.sites import Site, cluster_site

LAGS = (10, 50, 100, 200, 250, 400)
CHEATS = {
    "Claims 0, next door": Case(0, claims_zero=True),
    "Claims 0, 100 ms away": Case(100, claims_zero=True),
    "Claims 0 and delays its probes": Case(0, claims_zero=True, delays_probes=275),
    "Always reacts in 250 ms": Case(0, fixed_reaction=250),
    "Delays its probes 100 ms, and claims 100 ms less": Case(0, delays_probes=100, shaves_claims=True),
    "Delays its probes 200 ms, and claims 200 ms less": Case(0, delays_probes=200, shaves_claims=True),
}
PARTIES = {
    "Dozing Wi-Fi, 15 ms faster": Party(DOZING_WIFI, 15),
    "Dozing Wi-Fi, equal": Party(DOZING_WIFI),
    "15 ms faster, with the screen 150 ms away": Party(faster_by=15, screen=DISTANT, uses_whole_window=True),
    "Elsewhere, 150 ms away, 15 ms faster": Party(DISTANT, 15, is_elsewhere=True),
    "Elsewhere, next door, 15 ms slower, with the screen 150 ms away": Party(
        faster_by=-15, screen=DISTANT, is_elsewhere=True
    ),
    "Its clock jumps by up to 5 s": Party(DOZING_WIFI, fault="jumps"),
    "Dates every press 5 s back": Party(fault="backdates"),
    "Dates every press 5 s back, on dozing Wi-Fi": Party(DOZING_WIFI, fault="backdates"),
    "Tells a later time in its probes": Party(fault="skews"),
}
LONGEST_GAME = 240  # seconds
FEW_TABLES = 8
FEW_RACES = 400
SECONDS_A_RACE = 8  # over twice what one takes, after which the run stops by itself
_SLAPS_UNTIL_FLAGGED = """
import json
from games.models import Case, Reflex
def slaps(case):
    return Reflex.objects.filter(user=case.user_id, match__created_at__lte=case.match.created_at).count()
print(json.dumps({case.user_id: slaps(case) for case in Case.objects.order_by("-id")}))
"""
_FLAGGED_AT = """
import json
from games.models import Case
print(json.dumps({case.user_id: case.created_at.timestamp() * 1000 for case in Case.objects.order_by("-id")}))
"""
_GAME_LIMIT = "from django.conf import settings; print(settings.MAX_GAMES)"

Seating = tuple[
    Tally, int, Awaitable[Sequence[Player]]
]  # a table's case, the races that it needs, its players


async def run_tables(tables: Sequence[Seating], stalls: list[Span]) -> None:
    watching = asyncio.create_task(lateness.watch(stalls.append))
    seated = await hosting.a_few_at_a_time((players for _, _, players in tables), 16)
    games = (
        duels.play(tally, players, races) for (tally, races, _), players in zip(tables, seated, strict=True)
    )
    longest = max(races / sum(other is tally for other, _, _ in tables) for tally, races, _ in tables)
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_GAME + SECONDS_A_RACE * longest):
            await asyncio.gather(*games)
    watching.cancel()


def run_duels(site: Site, plan: Sequence[tuple[Tally, int]], near: int = 0) -> list[Span]:
    """One table for each entry, with the races that its case needs. Returns when the generator ran late.

    The distant player is on the second web process, and the other on the one numbered `near`.
    """
    print(f"{len(plan)} duels at once\n", flush=True)
    sessions, stalls = iter(hosting.sign_up_crowd(site, 2 * len(plan))), list[Span]()
    with delaying(site.urls[1], map(Link, LAGS), stalls) as proxies:
        far = {link.round_trip: url for link, url in proxies.items()} | {0: site.urls[1]}
        tables = [
            (tally, races, duels.sit_down(tally, (site.urls[near], far[tally.case.lag]), sessions))
            for tally, races in plan
        ]
        gc.disable()  # Its pauses grow with the tally, and would count as the server's delay.
        uvloop.run(run_tables(tables, stalls))
        gc.enable()
    return stalls


def check_duels(site: Site, options: argparse.Namespace, targets: Targets) -> None:
    faster, equal = ([Tally(Case(lag, faster_by)) for lag in LAGS] for faster_by in (10, None))
    loopback, unopposed = Tally(Case(0)), [Tally(Case(lag, is_unopposed=True)) for lag in LAGS[-2:]]
    plan = [(tally, options.races) for tally in (*faster, *equal, loopback)] * options.tables
    run_duels(site, plan + [(tally, min(FEW_RACES, options.races)) for tally in unopposed] * FEW_TABLES)
    report.honest(faster, equal, options.races, targets)
    report.harmless([*faster, *equal, *unopposed], json.loads(site.shell(_SLAPS_UNTIL_FLAGGED)), targets)
    report.verdicts(loopback, targets)
    if options.plot:
        report.plot(faster, equal, options.plot)


def check_busy(site: Site, options: argparse.Namespace, targets: Targets) -> None:
    named = {}
    for name, near in (
        ("Stuttering, both players on one process", 1),
        ("Stuttering, one on each process", 0),
    ):
        tally = Tally(Case(200, 10))
        with stuttering([site.processes["web1"], site.processes["web2"]]):
            named[name] = tally, run_duels(site, [(tally, options.races)] * 5 * options.tables, near)
    limit = int(site.ers("shell", "--no-imports", "-c", _GAME_LIMIT, ERS_MAX_GAMES="").stdout)
    tally = Tally(Case(200, 10, pace="normal", cards=150))
    named[f"At its limit of {limit} games"] = tally, run_duels(site, [(tally, options.races)] * limit)
    report.busy(named, targets)


def check_cheats(site: Site, options: argparse.Namespace, targets: Targets) -> None:
    cheats = {name: Tally(case) for name, case in CHEATS.items()}
    run_duels(site, [(tally, min(FEW_RACES, options.races)) for tally in cheats.values()] * FEW_TABLES)
    report.cheats(cheats, json.loads(site.shell(_SLAPS_UNTIL_FLAGGED)), targets)
    check_people(options.people, targets)


def check_browsers(site: Site, options: argparse.Namespace, targets: Targets) -> None:
    near, far, phone, shaver = sign_up(site, 4)
    with delaying(site.urls[1], [Link(200)]) as proxies:
        hands = Hand(site.urls[0], near, 330), Hand(proxies[Link(200)], far, 300)
        winners = race_browsers(hands, options.browser_races).winners
    won = winners.count(FAR)
    is_met = len(winners) >= options.browser_races and won >= 0.99 * len(winners)
    targets.check("A browser 200 ms away and 30 ms faster wins 99%", f"{won} of {len(winners)}", is_met)
    # The shaver is the slower by about what it can gain, so that the game stays even and goes on.
    hands = Hand(site.urls[0], phone, 330, 60, slowdown=4), Hand(site.urls[1], shaver, 400, 60, SHAVER)
    report.shaving(race_browsers(hands, options.browser_races), json.loads(site.shell(_FLAGGED_AT)), targets)


def check_parties(site: Site, options: argparse.Namespace, targets: Targets) -> None:
    named = {name: (party, Tally(Case(0, party.faster_by))) for name, party in PARTIES.items()}
    plan = [each for each in named.values() for _ in range(FEW_TABLES if each[0].fault else options.tables)]
    print(f"{len(plan)} screens at once\n", flush=True)
    sessions, links = iter(sign_up(site, 3 * len(plan))), (GOOD_WIFI, DOZING_WIFI, DISTANT)
    with delaying(site.urls[0], links) as screens, delaying(site.urls[1], links) as phones:
        tables = [
            (
                tally,
                min(FEW_RACES, options.races) if party.fault else options.races,
                parties.sit_down(party, tally, (screens, phones), sessions),
            )
            for party, tally in plan
        ]
        uvloop.run(run_tables(tables, []))
    report.parties(named, options.races, targets)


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


PARTS = {
    "duels": check_duels,
    "busy": check_busy,
    "cheats": check_cheats,
    "browsers": check_browsers,
    "screens": check_parties,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Races scripted players on a cluster, through a delaying proxy."
    )
    parser.add_argument("--races", type=int, default=2500, help="in each case (default: %(default)s)")
    parser.add_argument("--tables", type=int, default=20, help="for each case (default: %(default)s)")
    parser.add_argument("--browser-races", type=int, default=100)
    parser.add_argument("--people", type=int, default=10_000)
    parser.add_argument("--plot", type=Path, help="an SVG file to draw the shares in")
    parser.add_argument(
        "--only", choices=PARTS, action="append", help="run only this part; it may be repeated"
    )
    options, targets = parser.parse_args(), Targets()
    print(f"On {hardware()}\n", flush=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        services.redis_server() as redis,
        services.postgres_server() as postgres,
        cluster_site(folder, redis, postgres, **hosting.CROWD, ERS_COUNTDOWN_MS=500) as site,
    ):
        for name, check in PARTS.items():
            if name in (options.only or PARTS):
                check(site, options, targets)
    targets.print()
    sys.exit(not targets.all_met)


if __name__ == "__main__":
    main()
