"""Where the marks of a profile's charts go, on a canvas of 400 by 170."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 40, 392, 10, 146
STEPS = (25, 50, 100, 250, 500, 1000)  # between grid lines, for ratings and reactions
MOST_GRID_GAPS = 4
BAR_MS = 50
BARS = 22  # the last one takes every slower slap too
TICK_MS = 200


class Tick(NamedTuple):
    at: int
    value: int


class Line(NamedTuple):
    points: str
    ticks: list[Tick]
    first: tuple[datetime, float]
    last: tuple[datetime, float]


class Bar(NamedTuple):
    x: int
    y: int
    height: int
    from_ms: int
    to_ms: int | None
    slaps: int


class Histogram(NamedTuple):
    bars: list[Bar]
    ticks: list[Tick]
    tallest: int


def line(history: Sequence[tuple[datetime, float]], steps: Sequence[int] = STEPS) -> Line | None:
    """One even stride for each figure, so that an evening's games are not squeezed into a single point."""
    if len(history) < 2:
        return None
    figures = [figure for _, figure in history]
    spread = max(figures) - min(figures)
    step = next((step for step in steps if spread <= step * MOST_GRID_GAPS), steps[-1])
    low = int(min(figures)) // step * step
    high = max(math.ceil(max(figures) / step) * step, low + step)

    def height(figure: float) -> int:
        return round(BOTTOM - (figure - low) / (high - low) * (BOTTOM - TOP))

    stride = (RIGHT - LEFT) / (len(figures) - 1)
    points = " ".join(f"{LEFT + index * stride:.1f},{height(figure)}" for index, figure in enumerate(figures))
    ticks = [Tick(height(figure), figure) for figure in range(low, high + 1, step)]
    return Line(points, ticks, history[0], history[-1])


def histogram(scores: Sequence[int]) -> Histogram | None:
    if not scores:
        return None
    counts = Counter(min(score // BAR_MS, BARS - 1) for score in scores)
    width, tallest = (RIGHT - LEFT) // BARS, max(counts.values())
    bars = []
    for index, slaps in sorted(counts.items()):
        height = math.ceil(slaps / tallest * (BOTTOM - TOP))
        to_ms = (index + 1) * BAR_MS - 1 if index < BARS - 1 else None
        bars.append(Bar(LEFT + index * width, BOTTOM - height, height, index * BAR_MS, to_ms, slaps))
    ticks = [Tick(LEFT + ms // BAR_MS * width, ms) for ms in range(0, BARS * BAR_MS, TICK_MS)]
    return Histogram(bars, ticks, tallest)
