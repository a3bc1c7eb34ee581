"""Cards, written as a rank then a suit: `TH` is the ten of hearts."""

from collections.abc import Mapping
from typing import Final

Card = str

JOKER: Final[Card] = "**"
RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
DECK: Final[tuple[Card, ...]] = tuple(rank + suit for suit in SUITS for rank in RANKS)

# How many cards the next seat may flip in answer to each face card.
CHANCES: Final[Mapping[str, int]] = {"A": 4, "K": 3, "Q": 2, "J": 1}
