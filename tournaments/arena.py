"""The arena's scoring and pairing. Players are numbers, and a lower one joined earlier."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

WIN, STREAK_WIN = 2, 4
STREAK = 2  # wins in a row, after which each further one is worth more
REMATCH_AFTER = 15  # seconds for which two who have just met wait for somebody else to come free


class Game(NamedTuple):
    players: tuple[int, int]
    winner: int | None  # None if neither came


@dataclass
class Score:
    player: int
    sheet: list[int] = field(default_factory=list)  # each game's points
    beaten: list[int] = field(default_factory=list)

    @property
    def points(self) -> int:
        return sum(self.sheet)

    @property
    def is_on_streak(self) -> bool:
        return len(self.sheet) >= STREAK and all(self.sheet[-STREAK:])


def standings(players: Iterable[int], games: Iterable[Game]) -> list[Score]:
    """Best first, from games in the order in which they were played.

    Ties go to more wins, then to whoever beat opponents with more points, then to more games played, and
    then to whoever joined first.
    """
    scores = {player: Score(player) for player in players}
    for game in games:
        for player, opponent in (game.players, game.players[::-1]):
            score = scores[player]
            if player == game.winner:
                score.sheet.append(STREAK_WIN if score.is_on_streak else WIN)
                score.beaten.append(opponent)
            else:
                score.sheet.append(0)

    def rank(score: Score) -> tuple[int, ...]:
        strength = sum(scores[opponent].points for opponent in score.beaten)
        return -score.points, -len(score.beaten), -strength, -len(score.sheet), score.player

    return sorted(scores.values(), key=rank)


class Free(NamedTuple):
    """Somebody who is ready for a game."""

    player: int
    waited: float = 0  # seconds
    last_opponent: int | None = None
    is_left_over: bool = False  # they were the odd one out, and have not played since
    times_left_over: int = 0


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]
    left_over: int | None


def pair(free: Sequence[Free], *, are_others_playing: bool) -> Pairing:
    """`free` is in the order of the standings, and neighbours meet unless they have just met."""
    odd_one = min(reversed(free), key=_claim_to_play) if len(free) % 2 else None
    rest = [each for each in free if each is not odd_one]
    pairs = list(zip(rest[::2], rest[1::2], strict=True))
    for index in range(len(pairs)):
        if _have_just_met(*pairs[index]):
            _swap_with_nearest(pairs, index)
    return Pairing(
        [
            (one.player, two.player)
            for one, two in pairs
            if not (are_others_playing and _have_just_met(one, two))
            or min(one.waited, two.waited) >= REMATCH_AFTER
        ],
        odd_one.player if odd_one else None,
    )


def _claim_to_play(free: Free) -> tuple[bool, int, float]:
    return free.is_left_over, free.times_left_over, free.waited


def _have_just_met(one: Free, two: Free) -> bool:
    return one.last_opponent == two.player or two.last_opponent == one.player


def _swap_with_nearest(pairs: list[tuple[Free, Free]], index: int) -> None:
    one, two = pairs[index]
    for other in sorted(range(len(pairs)), key=lambda other: abs(other - index))[1:]:
        for three, four in (pairs[other], pairs[other][::-1]):
            if not (_have_just_met(one, three) or _have_just_met(two, four)):
                pairs[index], pairs[other] = (one, three), (two, four)
                return
