"""Dealing a shuffled pack."""

import random

from msgspec import Struct

from games.rules.cards import DECK, JOKER, Card
from games.rules.house import MAX_SEATS, MIN_SEATS, Rules


class Deal(Struct, frozen=True):
    """The hands (top card first), the cards that take no part, and the seat that starts."""

    hands: tuple[tuple[Card, ...], ...]
    removed: tuple[Card, ...]
    first: int


def deal(rules: Rules, seats: int, rng: random.Random, most: int | None = None) -> Deal:
    """Equal hands, as large as the pack allows but of no more than `most` cards."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise ValueError(f"a game has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    if most is not None and most < 1:
        raise ValueError(f"a hand needs at least one card, not {most}")
    jokers = (JOKER, JOKER) if "joker" in rules.patterns else ()
    pack = [*DECK, *jokers] * rules.decks
    rng.shuffle(pack)
    each = min(len(pack) // seats, most or len(pack))
    return Deal(
        hands=tuple(tuple(pack[seat * each : (seat + 1) * each]) for seat in range(seats)),
        removed=tuple(pack[seats * each :]),
        first=rng.randrange(seats),
    )
