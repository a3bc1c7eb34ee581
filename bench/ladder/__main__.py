"""`make bench-ladder`: prints the figures, and exits with 1 if a target is missed."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Sequence

from tqdm import tqdm

from bench.ladder import queues, rings
from bench.ladder.convergence import rank_correlations
from games.ladder.pairing import pair

BOT_AFTER_MS = 15_000
PLAYERS, GAMES = 1000, 30
POOLS = {"duel": 2, "four": 4}
RATES = {"quiet": 0.1, "steady": 1, "busy": 20}  # arrivals a second
ARRIVALS = 5000
HONEST, EACH_RING = 20_000, 200


def check(met: bool, finding: str) -> bool:
    print(f"{'met   ' if met else 'MISSED'}  {finding}")
    return met


def ratings(rng: random.Random) -> list[bool]:
    rounds = rank_correlations(PLAYERS, GAMES, BOT_AFTER_MS, rng)
    found = list(tqdm(rounds, total=GAMES, unit="round", leave=False, disable=None))
    on_the_way = ", ".join(f"{found[games - 1]:.3f} after {games}" for games in (5, 10, 20))
    finding = f"rank correlation {found[-1]:.3f} after {GAMES} games (at least 0.95); {on_the_way}"
    return [check(found[-1] >= 0.95, finding)]


def waves(rng: random.Random) -> list[bool]:
    checks = []
    for pool, seats in POOLS.items():
        seated, small, large, ratio = queues.time_waves(10_000, seats, BOT_AFTER_MS, rng)
        took = f"{pool}: a wave over 10,000 seats {seated:,} in {small * 1000:.0f} ms (under 1,000)"
        grew = f"{pool}: 100,000 take {large * 1000:.0f} ms, {ratio:.1f} times as long (at most 15)"
        checks += [check(small < 1 and seated >= 9_900, took), check(ratio <= 15, grew)]
    return checks


def waits(rng: random.Random) -> list[bool]:
    print("\n| pool | arrivals a second | pairing | wait, s: median | 95% | gap: median | 95% | given bots |")
    print("|---" * 8 + "|")
    for pool, seats in POOLS.items():
        for label, rate in RATES.items():
            coming = queues.arrivals(ARRIVALS, rate, rng)
            for name, pairing in (("Slap's", pair), ("first come", queues.first_come)):
                seen = queues.serve(coming, pairing, seats, BOT_AFTER_MS)
                cells = [pool, f"{rate} ({label})", name]
                cells += [f"{ms / 1000:.1f}" for ms in _median_and_worst(seen.waits_ms)]
                cells += [*map(str, _median_and_worst(seen.gaps)), f"{seen.with_bots / ARRIVALS:.0%}"]
                print(f"| {' | '.join(cells)} |")
    return []


def thrown(rng: random.Random) -> list[bool]:
    checks = []
    for name, ring in rings.RINGS.items():
        tries = [rings.cheat(ring, rng) for _ in range(EACH_RING)]
        flagged = [games for games, _ in tries if games]
        unseen = max((moved for games, moved in tries if not games), default=0)
        finding = f"{name}: {len(flagged)} of {EACH_RING} flagged, within {max(flagged, default=0)} games"
        checks.append(check(unseen < 50, f"{finding}; the rest moved {unseen} points at most (under 50)"))
    people = rings.honest(HONEST, rng)
    kinds, wronged = (
        Counter(each.kind for each in people),
        Counter(each.kind for each in people if each.flagged_at),
    )
    by_kind = ", ".join(f"{wronged[kind]} of {count:,} {kind}" for kind, count in kinds.most_common())
    share = wronged.total() / len(people)
    return [
        *checks,
        check(share < 0.001, f"{share:.3%} of honest players are flagged (under 0.1%): {by_kind}"),
    ]


def _median_and_worst(values: Sequence[int]) -> list[int]:
    return [sorted(values)[int(len(values) * share)] for share in (0.5, 0.95)]


def main() -> int:
    parts = {"ratings": ratings, "waves": waves, "waits": waits, "thrown": thrown}
    parser = argparse.ArgumentParser(prog="make bench-ladder", description="Measure pairing and ratings.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=parts, help="run one part")
    options = parser.parse_args()
    chosen = [parts[options.only]] if options.only else parts.values()
    checks = [met for part in chosen for met in part(random.Random(options.seed))]
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
