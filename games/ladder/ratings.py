"""Ratings by openskill's Plackett-Luce model, shown on a familiar scale."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
CENTRE = 1500
POINTS_PER_MU = 40
BOT_SIGMA = 1.0  # a bot's rating is known, and never moves


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        return round(CENTRE + (self.mu - _MODEL.mu) * POINTS_PER_MU)


def bot_skill(rating: int) -> Skill:
    return Skill(_MODEL.mu + (rating - CENTRE) / POINTS_PER_MU, BOT_SIGMA)


def rate(skills: Sequence[Skill]) -> list[Skill]:
    """The skills after a game that finished in this order. There are no ties, which openskill can invert."""
    teams = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills])
    return [Skill(player.mu, player.sigma) for (player,) in teams]
