"""The bots, from beginner to expert."""

from collections.abc import Iterable
from typing import NamedTuple


class Level(NamedTuple):
    key: str  # stored in matches and replays
    rating: int  # from `ers simulate --ladder`; run it again after any change to how bots play
    reaction: int  # the mean for a pair, in ms
    misses: float  # the share of patterns that go unseen
    blunders: float  # the share of near misses that draw a slap

    @property
    def name(self) -> str:
        return self.key.title()


LEVELS = {
    level.key: level
    for level in (
        Level("pip", 900, 800, 0.25, 0.05),
        Level("moss", 1020, 740, 0.22, 0.046),
        Level("dot", 1140, 680, 0.19, 0.042),
        Level("fern", 1260, 630, 0.16, 0.038),
        Level("juno", 1380, 580, 0.14, 0.034),
        Level("otto", 1500, 535, 0.12, 0.03),
        Level("wren", 1620, 495, 0.1, 0.026),
        Level("kit", 1740, 455, 0.08, 0.022),
        Level("nova", 1860, 420, 0.06, 0.018),
        Level("rook", 1980, 388, 0.045, 0.015),
        Level("vex", 2100, 358, 0.03, 0.012),
        Level("zap", 2220, 330, 0.02, 0.01),
    )
}
BEGINNER = LEVELS["pip"]
MIDDLE = LEVELS["otto"]


def nearest(rating: float, among: Iterable[Level]) -> list[Level]:
    """The closest to this rating first."""
    return sorted(among, key=lambda level: abs(level.rating - rating))
