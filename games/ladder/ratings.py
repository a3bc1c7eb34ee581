"""Ratings by openskill's Plackett-Luce model, shown on a familiar scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
CENTRE = 1500
POINTS_PER_MU = 30  # as in chess, a settled player 200 points ahead wins about three duels in four
BOT_SIGMA = 1.0  # a bot's rating is known, and never moves
BOT_HEADROOM = 400  # points; beating bots alone lifts nobody further than this above the best of them
# The gap at which the model gives one bot odds of e to 1 against another.
POINTS_PER_LOG_ODDS = POINTS_PER_MU * math.sqrt(2 * (_MODEL.beta**2 + BOT_SIGMA**2))


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    is_bot: bool = False

    @property
    def shown(self) -> int:
        return round(CENTRE + (self.mu - _MODEL.mu) * POINTS_PER_MU)


def mu_of(rating: float) -> float:
    return _MODEL.mu + (rating - CENTRE) / POINTS_PER_MU


def bot_skill(rating: int) -> Skill:
    return Skill(mu_of(rating), BOT_SIGMA, is_bot=True)


def rate(skills: Sequence[Skill]) -> list[Skill]:
    """The skills after a game that finished in this order. There are no ties, which openskill can invert."""
    teams = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills])
    bots = [skill.mu for skill in skills if skill.is_bot]
    ceiling = max(bots) + BOT_HEADROOM / POINTS_PER_MU if len(bots) == len(skills) - 1 else float("inf")
    return [
        old if old.is_bot else Skill(min(new.mu, max(old.mu, ceiling)), new.sigma)
        for old, (new,) in zip(skills, teams, strict=True)
    ]


def undo(skill: Skill, before: Skill, after: Skill) -> Skill:
    """Take back what one earlier change did, and keep whatever has happened since."""
    certainty = skill.sigma**-2 - (after.sigma**-2 - before.sigma**-2)
    return Skill(skill.mu - (after.mu - before.mu), max(certainty, _MODEL.sigma**-2) ** -0.5)
