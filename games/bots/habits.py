"""What sets each bot's play apart, beyond its speed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.rules.patterns import Pattern

LONG_GAME = 120  # cards; by then a bot has fully woken up, or tired
LARGE_PILE = 7


class Moment(NamedTuple):
    """Where a game stands for one seat."""

    laid: int = 0
    lead: int = 0  # over the best other seat: in points if the game has them, or else in cards
    in_challenge: bool = False

    @classmethod
    def of(cls, seat: int, laid: int, scores: Sequence[int], challenger: int | None) -> "Moment":
        others = (score for other, score in enumerate(scores) if other != seat)
        return cls(laid, scores[seat] - max(others), challenger is not None)


class Habit(NamedTuple):
    """Each plain number multiplies the bot's reaction, so under 1 is quicker."""

    always: float = 1  # makes up for what the rest costs or gains
    by_pattern: Mapping[Pattern, float] = {}
    at_first: float = 1
    in_long_game: float = 1
    when_ahead: float = 1
    when_behind: float = 1
    on_large_pile: float = 1
    in_challenge: float = 1
    blind_to: Pattern | None = None
    times_the_misses: float = 1
    times_the_blunders: float = 1
    gambles_after_queen: float = 0  # the share of cards after a queen that it slaps unseen
    flip_spread: float = 0.25  # of the logarithm of its time to flip

    def slowness(self, pile_size: int, moment: Moment) -> float:
        progress = min(moment.laid / LONG_GAME, 1)
        return (
            self.always
            * (self.at_first + (self.in_long_game - self.at_first) * progress)
            * (self.when_ahead if moment.lead > 0 else self.when_behind if moment.lead < 0 else 1)
            * (self.on_large_pile if pile_size >= LARGE_PILE else 1)
            * (self.in_challenge if moment.in_challenge else 1)
        )


HABITS = {
    "pip": Habit(by_pattern={"pair": 0.8}, blind_to="sandwich"),
    "moss": Habit(at_first=1.18, in_long_game=0.95),
    "dot": Habit(always=0.96, times_the_blunders=4),
    "fern": Habit(at_first=0.84, in_long_game=1.06),
    "juno": Habit(always=1.1, by_pattern={"marriage": 0.68, "affair": 0.68, "divorce": 0.68}),
    "otto": Habit(flip_spread=0),
    "wren": Habit(always=0.96, gambles_after_queen=0.4),
    "kit": Habit(always=1.12, by_pattern={"sandwich": 0.68, "hoagie": 0.68}),
    "nova": Habit(always=0.93, times_the_misses=2.5),
    "rook": Habit(always=1.07, on_large_pile=0.75),
    "vex": Habit(always=1.03, when_ahead=1.08, when_behind=0.86),
    "zap": Habit(always=0.85, in_challenge=1.22),
}
