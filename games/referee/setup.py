"""What a table has agreed on before a match."""

from typing import Literal

from msgspec import Struct

from games.rules.house import Rules

Pace = Literal["relaxed", "normal", "blitz"]
Kind = Literal["ranked", "private"]


class Setup(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    pace: Pace
    pace_ms: int
    turn_ms: int
    countdown_ms: int
    least_reaction: int = 0  # a program's slap counts as no quicker than this, or than the pace


class Policy(Struct, frozen=True):
    """How a table and its matches are run. Their source chooses it."""

    fixed_seats: bool  # it has no host or waiting room, and its seats and rules cannot change
    absence_forfeits: bool  # a player who stays away has left, so the match ends even with nobody there
    no_show: Literal["excused", "lapse"]  # whether never arriving is held against a player
    rated: bool
    listed: bool  # anyone may find the match, and not only its players


RANKED_POLICY = Policy(fixed_seats=True, absence_forfeits=True, no_show="lapse", rated=True, listed=True)
PRIVATE_POLICY = Policy(
    fixed_seats=False, absence_forfeits=False, no_show="excused", rated=False, listed=False
)


def usual_policy(kind: str) -> Policy:
    """For a table or a match that names only its kind."""
    return RANKED_POLICY if kind == "ranked" else PRIVATE_POLICY
