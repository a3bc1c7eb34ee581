"""Makes up a run's piles, each of which forms one pattern with its last card and none before. Pure."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from games.rules.cards import JOKER, RANKS, SUITS, Card
from games.rules.patterns import Pattern, patterns_on
from solo.courses import Course, Pile

# After each plain card there is another with this chance. So counting cards is no use.
ANOTHER_PLAIN: Final = 0.5
_MOST_PLAIN: Final = 8
_LENGTHS: Final[dict[Pattern, int]] = {
    "joker": 2,
    "pair": 2,
    "marriage": 2,
    "affair": 2,
    "tens": 2,
    "sandwich": 3,
    "divorce": 3,
    "run": 3,
    "flush": 3,
    "hoagie": 4,
    "top_bottom": 4,
}
# The ranks that can begin each, which spares most of the search.
_OPENERS: Final[dict[Pattern, str]] = {"marriage": "KQ", "divorce": "KQ", "affair": "QJ", "tens": RANKS[:9]}
_SAME_COLOUR: Final = {"C": "S", "S": "C", "D": "H", "H": "D"}
_TRIES: Final = 3
_LONGEST: Final = 44  # cards; past this the deck may have no card that fits


class _Wanted(NamedTuple):
    """What a card must do when it is laid, and nothing more."""

    forms: tuple[Pattern, ...] = ()
    nearly: tuple[Pattern, ...] = ()
    ranks: str = RANKS
    follows_suit: bool = False


def near_misses_on(pile: Sequence[Card], patterns: Sequence[Pattern]) -> tuple[Pattern, ...]:
    """The patterns that the pile would form with its top card one rank off, or in its colour's other suit."""
    rank, suit = pile[-1][0], pile[-1][1]
    at = RANKS.index(rank)
    neighbours = (RANKS[at - 1] + suit, RANKS[(at + 1) % len(RANKS)] + suit, rank + _SAME_COLOUR[suit])
    nearly = {pattern for card in neighbours for pattern in patterns_on((*pile[:-1], card), patterns)}
    return tuple(pattern for pattern in patterns if pattern in nearly)


def next_pile(course: Course, played: Sequence[Pile], rng: Random) -> Pile | None:
    """None after the last. A pile that was cut short is drawn anew, so having seen it tells nothing."""
    whole = [pile for pile in played if not pile.is_cut]
    if len(whole) == len(course.targets):
        return None
    if course.ghost:
        ghosts = course.ghost[len(whole)]
        return Pile(ghosts.cards, ghosts.pattern, ghosts.near_misses, ghosts.pace_ms)
    targets = Counter(course.targets) - Counter(pile.pattern for pile in whole)
    left = Counter(course.near_misses) - Counter(near for pile in whole for near in pile.near_misses)
    pattern = rng.choice(list(targets.elements()))
    near_misses = [near for near in left.elements() if rng.random() < 1 / targets.total()]
    rng.shuffle(near_misses)
    cards = None
    while cards is None:
        cards = _deal(course, pattern, near_misses, rng)
    return Pile(cards, pattern, tuple(near_misses), course.pace_at(len(whole)))


def _deal(
    course: Course, pattern: Pattern, near_misses: Sequence[Pattern], rng: Random
) -> tuple[Card, ...] | None:
    """None if it runs into a dead end."""
    plain = 0
    while plain < _MOST_PLAIN and rng.random() < ANOTHER_PLAIN:
        plain += 1
    groups = [_leading_to(near, _Wanted(nearly=(near,))) for near in near_misses]
    for _ in range(plain):
        groups.insert(rng.randint(0, len(groups)), [_Wanted()])
    pile: tuple[Card, ...] = ()
    for group in [*groups, _leading_to(pattern, _Wanted(forms=(pattern,)))]:
        while not (
            longer := next(filter(None, (_extend(pile, group, course, rng) for _ in range(_TRIES))), ())
        ):
            pile = _extend(pile, [_Wanted()], course, rng)  # the top cards were in the way
            if not 0 < len(pile) < _LONGEST:
                return None
        pile = longer
    return pile


def _leading_to(pattern: Pattern, last: _Wanted) -> list[_Wanted]:
    between = [_Wanted(follows_suit=pattern == "flush")] * (_LENGTHS[pattern] - 2)
    return [_Wanted(ranks=_OPENERS.get(pattern, RANKS)), *between, last]


def _extend(
    pile: tuple[Card, ...], group: Sequence[_Wanted], course: Course, rng: Random
) -> tuple[Card, ...]:
    """Empty if the first cards that it drew leave no way to finish."""
    counted = tuple(dict.fromkeys(course.near_misses))
    for wanted in group:
        ranks = rng.sample(wanted.ranks, len(wanted.ranks))
        suits = pile[-1][1] if wanted.follows_suit else SUITS
        for card in [JOKER] if "joker" in wanted.forms else (rank + rng.choice(suits) for rank in ranks):
            longer = (*pile, card)
            if card in pile or patterns_on(longer, course.patterns) != wanted.forms:
                continue
            if wanted.forms or near_misses_on(longer, counted) == wanted.nearly:
                pile = longer
                break
        else:
            return ()
    return pile
