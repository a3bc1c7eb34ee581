"""How quickly, and how well, a queue is paired."""

import random
import time
from collections.abc import Callable, Sequence
from itertools import accumulate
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


def wave_seconds(players: int, seats: int, bot_after_ms: int, rng: random.Random) -> tuple[float, int]:
    """The least CPU time of a few waves over one queue, and how many players a wave seats."""
    queue = [Waiting(user, _rating(rng), rng.randrange(bot_after_ms)) for user in range(players)]
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        tables = pair(queue, seats, bot_after_ms)
        times.append(time.process_time() - began)
    return min(times), sum(map(len, tables))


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
