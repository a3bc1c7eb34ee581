"""Tells slaps that no person makes. It is pure, and never judges a single slap."""

import math
from collections.abc import Sequence
from statistics import median, stdev
from typing import Literal, NamedTuple

from games.referee import timing

Flag = Literal["too_quick", "too_steady", "underclaims"]

FEWEST = 30  # good slaps
LATEST = 50  # good slaps; looking no further back keeps an honest past from hiding a cheat
QUICKEST_MEDIAN = 200  # ms
STEADIEST = 20  # ms of standard deviation
GUESSING = 0.25  # false slaps for each good one; a guesser has several times as many
NEARLY_ALWAYS = 0.9


class Sample(NamedTuple):
    """One slap, in milliseconds."""

    is_good: bool
    score: int
    claimed: int
    elapsed: int
    round_trip: int


def flags(newest_first: Sequence[Sample]) -> list[Flag]:
    positions = [index for index, sample in enumerate(newest_first) if sample.is_good][:LATEST]
    if len(positions) < FEWEST:
        return []
    good = [newest_first[index] for index in positions]
    false_slaps = positions[-1] + 1 - len(good)
    # Claims count as well as scores: a client that delays its probes can hide its claims in the allowance.
    series = ([sample.score for sample in good], [sample.claimed for sample in good])
    # Two standard errors below the bound, or a steady person would dip under it by chance.
    steadiest = STEADIEST * (1 - 2 / math.sqrt(2 * len(good)))
    underclaims = sum(each.claimed < each.elapsed - each.round_trip - timing.SLACK for each in good)
    found: dict[Flag, bool] = {
        "too_quick": min(map(median, series)) < QUICKEST_MEDIAN and false_slaps < GUESSING * len(good),
        "too_steady": min(map(stdev, series)) < steadiest,
        "underclaims": underclaims >= NEARLY_ALWAYS * len(good),
    }
    return [flag for flag, is_raised in found.items() if is_raised]
