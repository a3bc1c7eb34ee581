"""The drill: a run of piles, each of which ends in one pattern."""

from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.learning.rehearsal import PARTNER, Rehearsal
from games.referee.public import View
from games.referee.setup import Setup
from games.referee.table import Seat
from games.rules.cards import DECK, Card
from games.rules.patterns import Pattern, patterns_on

ROUNDS: Final = 3  # how often each pattern comes up
SIZES: Final = (3, 3, 4, 4, 5, 6, 7)  # uneven, so that counting cards tells little


class Pile(Struct, frozen=True):
    cards: list[Card]
    pattern: Pattern


class Drill(Struct, frozen=True):
    start: View
    piles: list[Pile]


def drill(setup: Setup, seats: list[Seat], rng: Random) -> Drill:
    allowed = setup.rules.patterns
    piles = [_pile(pattern, allowed, rng) for pattern in rng.sample(allowed * ROUNDS, len(allowed) * ROUNDS)]
    view = Rehearsal("drill", setup, seats, DECK[:2], PARTNER).view
    assert view.match is not None
    board = replace(view.match.board, counts=(0, sum(len(pile.cards) for pile in piles)))
    return Drill(replace(view, match=replace(view.match, board=board)), piles)


def _pile(pattern: Pattern, allowed: tuple[Pattern, ...], rng: Random) -> Pile:
    """Random cards whose last forms this pattern alone, and no earlier one any."""
    size = rng.choice(SIZES)
    while True:
        cards = rng.sample(DECK, size)
        if patterns_on(cards, allowed) == (pattern,) and not any(
            patterns_on(cards[:laid], allowed) for laid in range(size)
        ):
            return Pile(cards, pattern)
