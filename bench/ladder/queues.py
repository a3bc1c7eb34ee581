"""How quickly, and how well, a queue is paired."""

import random
import time
from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from games.ladder.pairing import Waiting, pair
from games.ladder.ratings import CENTRE

RATING_DEVIATION = 400
REPEATS = 5

Pairing = Callable[[Sequence[Waiting], int, int], list[list[Waiting]]]


class Outcome(NamedTuple):
    waits_ms: list[int]
    gaps: list[int]  # from the best to the worst rating, at tables with no bot
    with_bots: int  # players


class Waves(NamedTuple):
    seated: int  # of the short queue
    short_seconds: float
    long_seconds: float
    ratio: float


def time_waves(players: int, seats: int, bot_after_ms: int, rng: random.Random) -> Waves:
    """Median CPU times of a wave over this many players, and over ten times as many.

    Ten short waves alternate with one long one, so that a busy spell on the machine slows both alike.
    """
    short, long = (
        [Waiting(user, _rating(rng), rng.randrange(bot_after_ms)) for user in range(size)]
        for size in (players, 10 * players)
    )

    def seconds(queue: list[Waiting], waves: int) -> float:
        began = time.process_time()
        for _ in range(waves):
            pair(queue, seats, bot_after_ms)
        return (time.process_time() - began) / waves

    times = [(seconds(short, 10), seconds(long, 1)) for _ in range(REPEATS)]
    return Waves(
        seated=sum(map(len, pair(short, seats, bot_after_ms))),
        short_seconds=median(quick for quick, _ in times),
        long_seconds=median(slow for _, slow in times),
        ratio=median(slow / quick for quick, slow in times),
    )


def first_come(queue: Sequence[Waiting], seats: int, bot_after_ms: int) -> list[list[Waiting]]:
    """The control: it takes no notice of ratings. The queue is in order of arrival."""
    tables = [list(queue[start : start + seats]) for start in range(0, len(queue), seats)]
    return [table for table in tables if len(table) == seats or table[0].waited_ms >= bot_after_ms]


def arrivals(players: int, each_second: float, rng: random.Random) -> list[tuple[int, int]]:
    """When each player comes, in ms, and their rating."""
    times = accumulate(1000 * rng.expovariate(each_second) for _ in range(players))
    return [(round(at), _rating(rng)) for at in times]


def serve(coming: Sequence[tuple[int, int]], pairing: Pairing, seats: int, bot_after_ms: int) -> Outcome:
    """As on the site, a wave runs at each arrival and each second."""
    ticks = [(at, -1) for at in range(0, coming[-1][0] + bot_after_ms + 3000, 1000)]
    waiting: dict[int, tuple[int, int]] = {}
    waits, gaps, with_bots = [], [], 0
    for now, newcomer in sorted(ticks + [(at, user) for user, (at, _) in enumerate(coming)]):
        if newcomer >= 0:
            waiting[newcomer] = coming[newcomer]
        queue = [Waiting(user, rating, now - at) for user, (at, rating) in waiting.items()]
        for table in pairing(queue, seats, bot_after_ms):
            ratings = [waiting.pop(player.user_id)[1] for player in table]
            waits += [player.waited_ms for player in table]
            if len(table) == seats:
                gaps.append(max(ratings) - min(ratings))
            else:
                with_bots += len(table)
    assert not waiting, "somebody was never seated"
    return Outcome(waits, gaps, with_bots)


def _rating(rng: random.Random) -> int:
    return round(rng.gauss(CENTRE, RATING_DEVIATION))
