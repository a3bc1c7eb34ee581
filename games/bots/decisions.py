"""What the bots at a table decide to do about what they see."""

import random
from collections.abc import Iterator, Sequence

from games.bots.levels import LEVELS, Level
from games.referee.commands import Plan
from games.referee.public import View
from games.rules.cards import CHANCES, Card
from games.rules.patterns import Pattern, patterns_on

# How much longer than a pair each pattern takes to see.
EFFORT: dict[Pattern, float] = {
    "joker": 0.9,
    "pair": 1.0,
    "marriage": 1.04,
    "affair": 1.06,
    "sandwich": 1.12,
    "divorce": 1.16,
    "tens": 1.2,
    "flush": 1.2,
    "top_bottom": 1.22,
    "hoagie": 1.25,
    "run": 1.3,
}
# People's reactions are ex-Gaussian: a bell with a slow tail. Both are shares of the mean.
SPREAD = 0.12
TAIL = 0.22
QUICKEST = 150  # ms


def reaction(mean: float, rng: random.Random) -> int:
    drawn = rng.gauss(mean * (1 - TAIL), mean * SPREAD) + rng.expovariate(1 / (mean * TAIL))
    return max(QUICKEST, round(drawn))


def slap_time(
    level: Level, pile: Sequence[Card], allowed: Sequence[Pattern], rng: random.Random
) -> int | None:
    """When the bot slaps the card just laid, rightly or wrongly, or None if it does not."""
    if patterns := patterns_on(pile, allowed):
        effort = min(EFFORT[pattern] for pattern in patterns)
        return None if rng.random() < level.misses * effort else reaction(level.reaction * effort, rng)
    if allowed and is_near_miss(pile) and rng.random() < level.blunders:
        return reaction(level.reaction, rng)
    return None


def is_near_miss(pile: Sequence[Card]) -> bool:
    """Two face cards together, or a rank that was seen three cards ago."""
    ranks = [card[0] for card in pile[-4:]]
    two_faces = len(ranks) > 1 and ranks[-1] in CHANCES and ranks[-2] in CHANCES
    return two_faces or (len(ranks) == 4 and ranks[0] == ranks[-1])


def flip_time(pace_ms: int, rng: random.Random, slap: int | None = None) -> int:
    """An uneven rhythm around the table's pace. One hand does both, so the bot's own slap comes first."""
    return max(round(pace_ms * rng.lognormvariate(0, 0.25)), slap or 0)


def plans(view: View, rng: random.Random, *, new_card: bool) -> Iterator[Plan]:
    assert view.match is not None
    board, setup = view.match.board, view.room.setup
    for number, seat in enumerate(view.room.seats[: len(board.counts)]):
        if seat.bot is None:
            continue
        slap = None
        if new_card and number not in board.out:
            slap = slap_time(LEVELS[seat.bot], board.pile, setup.rules.patterns, rng)
        if slap is not None:
            yield Plan(number, "slap", slap, rng.getrandbits(31))
        if number == board.turn:
            yield Plan(number, "flip", flip_time(setup.pace_ms, rng, slap))
