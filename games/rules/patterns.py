"""The patterns that make a pile worth slapping."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, get_args

from games.rules.cards import JOKER, RANKS, Card

Pattern = Literal[
    "pair",
    "sandwich",
    "marriage",
    "affair",
    "divorce",
    "hoagie",
    "top_bottom",
    "tens",
    "run",
    "flush",
    "joker",
]
PATTERNS: Final[tuple[Pattern, ...]] = get_args(Pattern)

_TENS: Final = frozenset(RANKS[index] + RANKS[8 - index] for index in range(9))
_RING: Final = RANKS + RANKS[:2]
_RUNS: Final = frozenset(
    ring[start : start + 3] for ring in (_RING, _RING[::-1]) for start in range(len(RANKS))
)

# Each test may assume two cards or more with no joker on top, so a joker lower down equals nothing.
_FORMS: Final[dict[Pattern, Callable[[Sequence[Card]], bool]]] = {
    "pair": lambda pile: pile[-2][0] == pile[-1][0],
    "sandwich": lambda pile: len(pile) > 2 and pile[-3][0] == pile[-1][0],
    "marriage": lambda pile: pile[-2][0] + pile[-1][0] in ("KQ", "QK"),
    "affair": lambda pile: pile[-2][0] + pile[-1][0] in ("QJ", "JQ"),
    "divorce": lambda pile: len(pile) > 2 and pile[-3][0] + pile[-1][0] in ("KQ", "QK"),
    "hoagie": lambda pile: len(pile) > 3 and pile[-4][0] == pile[-1][0],
    "top_bottom": lambda pile: pile[0][0] == pile[-1][0],
    "tens": lambda pile: pile[-2][0] + pile[-1][0] in _TENS,
    "run": lambda pile: len(pile) > 2 and pile[-3][0] + pile[-2][0] + pile[-1][0] in _RUNS,
    "flush": lambda pile: len(pile) > 2 and pile[-3][1] == pile[-2][1] == pile[-1][1],
}


def patterns_on(pile: Sequence[Card], allowed: Sequence[Pattern]) -> tuple[Pattern, ...]:
    """The allowed patterns that `pile` (top card last) forms, in the order of `PATTERNS`."""
    if pile and pile[-1] == JOKER:
        return ("joker",) if "joker" in allowed else ()
    if len(pile) < 2:
        return ()
    return tuple(name for name, forms in _FORMS.items() if name in allowed and forms(pile))
