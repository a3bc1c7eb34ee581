"""Detects boosting and losing on purpose in a player's latest ranked games. It is pure."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

SHORT = 40  # cards; an honest Sprint that is won seven to none takes more
LATELY = 7  # games
WARN_AT, FLAG_AT = 3, 4  # thrown games among those
USUAL_SLAPS = 4  # in a game, for someone who knows how to slap
WINS_SEEN = 15
LOOKED_AT = 30  # games


class Side(NamedTuple):
    """One person in one game."""

    player: int | None  # None for a bot, or an account that has been deleted
    is_short: bool = False  # they left early, never took part, or lost in very few cards
    slaps: int | None = None  # of any kind; None for a game from before they were counted
    is_feeder: bool = False  # a new account that has met nobody else


class Game(NamedTuple):
    match: str
    won: bool
    own: Side
    other: Side  # the winner, or for the winner whoever came last

    @property
    def loser(self) -> Side:
        return self.other if self.won else self.own

    @property
    def looks_thrown(self) -> bool:
        return self.loser.is_short or self.loser.slaps == 0


def short_losses(newest_first: Sequence[Game]) -> list[Game]:
    return [game for game in newest_first[:LATELY] if not game.won and game.own.is_short]


def fed_to(newest_first: Sequence[Game], winner: int) -> list[Game]:
    """The losses that were thrown to this one account, if there are enough to flag both.

    A beginner goes a whole game without a slap now and then, but not in every one.
    """
    losses = [game for game in newest_first[:LATELY] if not game.won and game.other.player == winner]
    thrown = (
        losses
        if all(game.looks_thrown for game in losses)
        else [game for game in losses if game.own.is_short]
    )
    return thrown if len(thrown) >= FLAG_AT else []


def sandbagged(newest_first: Sequence[Game]) -> list[Game]:
    """The losses that look thrown, whoever won them, if there are enough to flag the player.

    A loss without a slap counts only for someone who used to slap.
    """
    before = [game.own.slaps for game in newest_first[LATELY:] if game.own.slaps is not None]
    can_slap = len(before) >= WARN_AT and median(before) >= USUAL_SLAPS
    losses = [game for game in newest_first[:LATELY] if not game.won]
    thrown = [game for game in losses if game.own.is_short or (can_slap and game.looks_thrown)]
    return thrown if len(thrown) >= FLAG_AT else []


def boosted(newest_first: Sequence[Game]) -> list[Game]:
    """The wins that were handed over by several accounts, if there are too many for chance."""
    wins = [game for game in newest_first if game.won and game.other.player is not None][:WINS_SEEN]
    fed = [game for game in wins if game.other.is_feeder]
    feeders = [game.other.player for game in fed]
    # Many a newcomer loses one honest game and never comes back. Few throw it, or meet the same player again.
    weight = sum(3 if game.looks_thrown or feeders.count(game.other.player) > 1 else 1 for game in fed)
    if len(set(feeders)) >= 3 and len(fed) >= 0.9 * len(wins) and weight >= WINS_SEEN:
        return fed
    gifts = [game for game in newest_first[:10] if game.won and game.looks_thrown]
    return gifts if len(gifts) >= 9 and len({game.other.player for game in gifts}) >= 3 else []
