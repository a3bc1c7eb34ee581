"""The knockout's bracket, worked out from its results. Players are seeds, and 1 is the best."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

FEWEST, MOST = 3, 256


class Slot(NamedTuple):
    """Both count from 0. In the last round, 0 is the final and 1 is for third place."""

    round: int
    number: int


class Result(NamedTuple):
    winner: int
    is_forfeit: bool = False  # which settles the tie, however many games it had left


class Tie(NamedTuple):
    slot: Slot
    players: tuple[int | None, int | None]  # None is a bye in the first round, and later not yet known
    wins: tuple[int, int] = (0, 0)
    winner: int | None = None

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.players[self.players[0] == self.winner]

    @property
    def needs_game(self) -> bool:
        return self.winner is None and None not in self.players


class Bracket(NamedTuple):
    rounds: list[list[Tie]]
    for_third: Tie | None

    @property
    def ties(self) -> list[Tie]:
        return [tie for ties in self.rounds for tie in ties] + ([self.for_third] if self.for_third else [])

    @property
    def is_over(self) -> bool:
        return all(tie.winner for tie in self.ties)

    def places(self) -> dict[int, int]:
        """By seed. Those who went out in one round share a place, and so do those who are still in."""
        reached: dict[int, float] = {}
        for tie in (tie for ties in self.rounds for tie in ties):
            for seed in filter(None, tie.players):
                reached[seed] = tie.slot.round if seed == tie.loser else len(self.rounds)
        if self.for_third and self.for_third.winner:
            reached[self.for_third.winner] += 0.5
        ordered = sorted(reached.values(), reverse=True)
        return {seed: ordered.index(how_far) + 1 for seed, how_far in reached.items()}


def bracket(size: int, results: Mapping[Slot, Sequence[Result]], *, best_of: int, for_third: bool) -> Bracket:
    def tie(slot: Slot, one: int | None, two: int | None) -> Tie:
        wins = [0, 0]
        for result in results.get(slot, ()) if one and two else ():
            side = (one, two).index(result.winner)
            wins[side] += not result.is_forfeit
            if result.is_forfeit or wins[side] > best_of // 2:
                return Tie(slot, (one, two), (wins[0], wins[1]), result.winner)
        return Tie(slot, (one, two), (wins[0], wins[1]))

    rounds = [
        [
            tie(Slot(0, number), one, two) if two <= size else Tie(Slot(0, number), (one, None), winner=one)
            for number, (one, two) in enumerate(_first_round(size))
        ]
    ]
    while len(last := rounds[-1]) > 1:
        feeders = enumerate(zip(last[::2], last[1::2], strict=True))
        rounds.append([tie(Slot(len(rounds), number), a.winner, b.winner) for number, (a, b) in feeders])
    # Of three players, only one loses a semi-final.
    if not for_third or size == FEWEST:
        return Bracket(rounds, None)
    return Bracket(rounds, tie(Slot(len(rounds) - 1, 1), *(semi.loser for semi in rounds[-2])))


def _first_round(size: int) -> list[tuple[int, int]]:
    """The best seeds meet as late as can be. Whoever is drawn against a seed beyond `size` has a bye."""
    line = [1]
    while len(line) < size:
        line = [each for seed in line for each in (seed, 2 * len(line) + 1 - seed)]
    return list(zip(line[::2], line[1::2], strict=True))


def forfeit(players: tuple[int, int], absent: set[int]) -> Result:
    """If neither came, the better seed goes on."""
    return Result(min(players, key=lambda seed: (seed in absent, seed)), is_forfeit=True)
