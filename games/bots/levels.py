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
        Level("pip", 420, 800, 0.2, 0.05),
        Level("moss", 640, 725, 0.18, 0.046),
        Level("dot", 850, 660, 0.16, 0.042),
        Level("fern", 1070, 603, 0.145, 0.038),
        Level("juno", 1280, 553, 0.13, 0.035),
        Level("otto", 1500, 509, 0.115, 0.032),
        Level("wren", 1720, 470, 0.1, 0.029),
        Level("kit", 1920, 436, 0.088, 0.026),
        Level("nova", 2120, 405, 0.076, 0.023),
        Level("rook", 2330, 377, 0.064, 0.02),
        Level("vex", 2530, 352, 0.052, 0.017),
        Level("zap", 2730, 330, 0.04, 0.015),
    )
}
BEGINNER = LEVELS["pip"]
MIDDLE = LEVELS["otto"]


def nearest(rating: float, among: Iterable[Level]) -> list[Level]:
    """The closest to this rating first."""
    return sorted(among, key=lambda level: abs(level.rating - rating))
