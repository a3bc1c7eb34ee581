"""The bots, from beginner to expert."""

from collections.abc import Iterable
from typing import NamedTuple

from games.bots.habits import HABITS, Habit


class Level(NamedTuple):
    key: str  # stored in matches and replays
    rating: int  # from `ers simulate --ladder`; run it again after any change to how bots play
    reaction: int  # the mean for a pair, in ms, before its habit
    misses: float  # the share of patterns that go unseen
    blunders: float  # the share of near misses that draw a slap

    @property
    def name(self) -> str:
        return self.key.title()

    @property
    def habit(self) -> Habit:
        return HABITS.get(self.key, Habit())

    def rating_in(self, pool: str) -> int:
        return _SPRINT_RATINGS[self.key] if pool == "sprint" else self.rating


LEVELS = {
    level.key: level
    for level in (
        Level("pip", 550, 800, 0.2, 0.05),
        Level("moss", 740, 725, 0.18, 0.046),
        Level("dot", 930, 660, 0.16, 0.042),
        Level("fern", 1090, 603, 0.145, 0.038),
        Level("juno", 1390, 553, 0.13, 0.035),
        Level("otto", 1500, 509, 0.115, 0.032),
        Level("wren", 1720, 470, 0.1, 0.029),
        Level("kit", 1870, 436, 0.088, 0.026),
        Level("nova", 2020, 405, 0.076, 0.023),
        Level("rook", 2220, 377, 0.064, 0.02),
        Level("vex", 2370, 352, 0.052, 0.017),
        Level("zap", 2450, 330, 0.04, 0.015),
    )
}
# From `ers simulate --ladder --preset sprint`. Habits tell differently in a short game.
_SPRINT_RATINGS = dict(
    zip(LEVELS, (580, 700, 980, 1230, 1290, 1500, 1670, 1860, 1950, 2050, 2220, 2430), strict=True)
)
BEGINNER = LEVELS["pip"]
MIDDLE = LEVELS["otto"]


def nearest(rating: float, among: Iterable[Level], pool: str = "") -> list[Level]:
    """The closest to this rating first."""
    return sorted(among, key=lambda level: abs(level.rating_in(pool) - rating))
