"""Shares of simulated games, with how far they can be trusted."""

import math
from typing import NamedTuple

_Z = 1.96  # for 95%


class Share(NamedTuple):
    wins: int
    games: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval."""
        centre = self.wins + _Z**2 / 2
        radius = _Z * math.sqrt(self.wins * (self.games - self.wins) / self.games + _Z**2 / 4)
        return max(0, centre - radius) / (self.games + _Z**2), (centre + radius) / (self.games + _Z**2)

    @property
    def log_odds(self) -> float:
        """With half a game added to each side, so that a clean sweep has odds too."""
        return math.log((self.wins + 0.5) / (self.games - self.wins + 0.5))

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.wins / self.games:6.1%}  ({low:.1%} to {high:.1%})"
