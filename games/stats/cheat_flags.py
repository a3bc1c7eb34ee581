"""Detects slap times that no person could produce. It is pure, and never judges a single slap."""

import math
from collections.abc import Sequence
from statistics import median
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
    all_good = [sample for sample in newest_first if sample.is_good]
    if len(all_good) < FEWEST:
        return []
    good = all_good[:LATEST]
    oldest = next(index for index, sample in enumerate(newest_first) if sample is good[-1])
    false_slaps = sum(not sample.is_good for sample in newest_first[:oldest])
    is_quick = any(median(times) < QUICKEST_MEDIAN for times in _times(good))
    underclaims = sum(each.claimed < each.elapsed - each.round_trip - timing.SLACK for each in good)
    found: dict[Flag, bool] = {
        "too_quick": is_quick and false_slaps < GUESSING * len(good),
        "too_steady": any(map(_is_too_steady, (*_times(good), *_times(all_good)))),
        "underclaims": underclaims >= NEARLY_ALWAYS * len(good),
    }
    return [flag for flag, is_raised in found.items() if is_raised]


def _times(slaps: Sequence[Sample]) -> tuple[list[int], list[int]]:
    """Claims count as well as scores: a client that delays its probes can hide in its allowance."""
    return [slap.score for slap in slaps], [slap.claimed for slap in slaps]


def _is_too_steady(times: Sequence[int]) -> bool:
    """Whether the deviation is under STEADIEST by three standard errors, which rules out chance."""
    average = sum(times) / len(times)
    deviation = math.sqrt(sum((time - average) ** 2 for time in times) / (len(times) - 1))
    return deviation < STEADIEST * (1 - 3 / math.sqrt(2 * len(times)))
