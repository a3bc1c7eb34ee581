"""How long a slap took, once its connection is allowed for."""

from collections.abc import Sequence

from msgspec import UNSET

from games.referee import timing
from games.referee.commands import Press
from games.referee.public import ScoredSlap
from games.referee.table import LaidCard


def round_trip(samples: Sequence[int]) -> int:
    """The second-highest recent round trip, so one stalled probe moves nothing. 0 until there are two."""
    return sorted([0, 0, *samples[-timing.PROBES_KEPT :]])[-2]


def believed_trip(probed: int, pinged: int | None) -> int:
    """A script in the page can delay its answers to probes, but not the browser's answers to pings."""
    return probed if pinged is None else min(probed, pinged + timing.DRAWING)


def unstalled(elapsed: int, reaction: int, round_trip: int, stalled: int) -> int:
    """The elapsed time with the server's own stall taken off.

    It never goes below what the claimed reaction and the round trip already explain.
    """
    explained = reaction + min(round_trip, allowance(round_trip))
    return max(elapsed - stalled, min(elapsed, explained))


def allowance(round_trip: int) -> int:
    return min(round_trip + timing.SLACK, timing.ALLOWANCE_CAP)


def clamp(reaction: int, elapsed: int, round_trip: int) -> int:
    """Believe the claimed reaction as far as the server's own measurements leave room for it."""
    return min(max(reaction, elapsed - allowance(round_trip)), elapsed)


def score(seat: int, press: Press, card: LaidCard, now: int, handicap: int = 0) -> ScoredSlap:
    arrived = now - card.at
    elapsed = arrived if press.elapsed is None else press.elapsed
    elapsed = unstalled(elapsed, press.reaction, press.round_trip, press.stalled)
    return ScoredSlap(
        seat=seat,
        card=card.number,
        reaction=press.reaction,
        elapsed=elapsed,
        round_trip=press.round_trip,
        allowance=allowance(press.round_trip),
        score=clamp(press.reaction, elapsed, press.round_trip),
        arrived=arrived,
        window=card.window,
        handicap=handicap,
        trips=press.trips or UNSET,
    )
