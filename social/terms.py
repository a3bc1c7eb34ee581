"""The game that a challenge asks for."""

from msgspec import Struct
from msgspec.structs import replace

from games.matches import sources
from games.models import Pool
from games.referee.length import by_length
from games.referee.setup import Pace, Setup
from games.rules.house import CLASSIC
from games.rules.patterns import Pattern


class Terms(Struct, frozen=True):
    length: str = "sprint"
    pace: Pace = "normal"
    patterns: tuple[Pattern, ...] = CLASSIC.patterns
    rated: bool = False
    least_reaction: int = 0

    @property
    def pool(self) -> str:
        if not self.rated:
            return ""
        return Pool.SPRINT if self.length == "sprint" else Pool.DUEL

    @property
    def setup(self) -> Setup:
        """A rated game has its pool's rules, whatever else was chosen."""
        if self.rated:
            return sources.ranked_setup(self.pool)
        setup = by_length(sources.setup(replace(CLASSIC, patterns=self.patterns), self.pace))[self.length]
        return replace(setup, least_reaction=self.least_reaction)

    @classmethod
    def of_pool(cls, pool: str) -> "Terms":
        return cls("sprint" if pool == Pool.SPRINT else "full", rated=True)
