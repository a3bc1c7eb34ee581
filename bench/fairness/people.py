"""Simulated people, put through the real scoring and the real flags."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.referee import scoring
from games.referee.commands import Press
from games.referee.table import LaidCard
from games.stats.cheat_flags import Sample, flags

GOOD_SLAPS = 300
FRAME = 1000 / 60
PATTERN_ODDS = (0.15, 0.3)  # that a guess lands on a pattern


class Person(NamedTuple):
    kind: str
    median: float
    deviation: float
    guesses: float  # the share of their slaps that are made blind
    round_trip: int


def person(rng: random.Random) -> Person:
    kind = rng.choices(["ordinary", "quick", "guesser", "distant"], [60, 15, 15, 10])[0]
    median = rng.uniform(220, 300) if kind == "quick" else min(max(rng.lognormvariate(6.1, 0.3), 280), 900)
    # Nobody is steadier than 22 ms, and the quick ones here go right down to that.
    deviation = rng.uniform(22, 50) if kind == "quick" else max(22, median * rng.uniform(0.08, 0.3))
    guesses = rng.uniform(0.3, 0.95) if kind == "guesser" else 0.0
    return Person(kind, median, deviation, guesses, 400 if kind == "distant" else rng.randint(5, 250))


def slaps(who: Person, rng: random.Random) -> Iterator[Sample]:
    def trip() -> float:
        return who.round_trip * rng.uniform(0.9, 1.1) + rng.uniform(0, FRAME)

    odds, tail = rng.uniform(*PATTERN_ODDS), who.deviation * 0.8
    card = LaidCard(1, 0, (), after_miss=False, slappers=())
    while True:
        if rng.random() < who.guesses:
            reaction, is_good = rng.uniform(0, 200), rng.random() < odds
        else:
            reaction = rng.gauss(who.median - 0.8 * tail, who.deviation * 0.6) + rng.expovariate(1 / tail)
            is_good = rng.random() > 0.03
        stall = rng.expovariate(1 / 200) if rng.random() < 0.02 else 0
        elapsed = round(reaction + trip() + stall)
        measured = scoring.round_trip([round(trip()) for _ in range(10)])
        slap = scoring.score(0, Press(1, max(0, round(reaction)), elapsed, measured, 0), card, elapsed)
        yield Sample(is_good, slap.score, slap.reaction, slap.elapsed, slap.round_trip)


def is_ever_flagged(who: Person, rng: random.Random) -> bool:
    """Their slaps are judged after every game, as on the site."""
    history: list[Sample] = []
    stream, good = slaps(who, rng), 0
    while good < GOOD_SLAPS:
        game_ends = good + rng.randint(15, 50)
        while good < game_ends:
            history.append(next(stream))
            good += history[-1].is_good
        if flags(history[::-1]):
            return True
    return False


def census(count: int, seed: int) -> tuple[Counter[str], Counter[str]]:
    """How many people of each kind there were, and how many were flagged."""
    rng = random.Random(seed)
    people = [person(rng) for _ in range(count)]
    return Counter(who.kind for who in people), Counter(
        who.kind for who in people if is_ever_flagged(who, rng)
    )
