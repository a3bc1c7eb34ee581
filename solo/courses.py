"""What each kind of run is made of, and what is kept of its piles. Pure."""

from itertools import combinations, product
from typing import Final, Literal

from msgspec import Struct

from games.rules.cards import Card
from games.rules.house import CLASSIC
from games.rules.patterns import Pattern

Device = Literal["key", "touch", "mouse"]


class Slap(Struct, frozen=True):
    """Times are in ms, as in a match's replay."""

    card: int  # its place in the pile, from 1
    score: int
    reaction: int
    elapsed: int
    round_trip: int
    device: Device


class Pile(Struct, frozen=True):
    """Its last card forms `pattern`, unless it was cut short: by an interruption, or by the last life."""

    cards: tuple[Card, ...]
    pattern: Pattern
    near_misses: tuple[Pattern, ...]
    pace_ms: int
    slap: Slap | None = None
    false_slaps: tuple[Slap, ...] = ()
    is_cut: bool = False


class Course(Struct, frozen=True):
    """How many piles and near misses of each pattern a run has. Order and cards are drawn during play."""

    patterns: tuple[Pattern, ...]  # those that may be slapped
    targets: tuple[Pattern, ...]  # one for each pile
    near_misses: tuple[Pattern, ...]
    pace_ms: int
    speedup: float = 1  # multiplies the pace after each pile
    lives: int | None = None
    hints: bool = False
    ghost: tuple[Pile, ...] = ()  # if there are any, these very piles are dealt

    @property
    def focus(self) -> str:
        """The pattern of all its piles, if they have the same."""
        return self.targets[0] if len(set(self.targets)) == 1 else ""

    def pace_at(self, pile: int) -> int:
        return max(round(self.pace_ms * self.speedup**pile), self.pace_ms // 5)


PILES: Final = 12
LIVES: Final = 3
SURVIVAL_PILES: Final = 60  # far beyond any person, so that a script's run ends too

_DAILY_PATTERNS: Final = tuple(
    product(combinations(CLASSIC.patterns, 2), ("divorce", "hoagie", "tens", "flush"))
)
_DAILY_PACES: Final = (1.0, 1.15, 0.95, 1.1, 1.05)  # of the normal pace
_DAILY_STEP: Final = 7  # coprime to the number of choices, so each comes up in turn


def daily(number: int, normal_ms: int) -> Course:
    """For the day with this number: two of the usual patterns, and one other."""
    usual, other = _DAILY_PATTERNS[number * _DAILY_STEP % len(_DAILY_PATTERNS)]
    patterns: tuple[Pattern, ...] = (*usual, other)  # type: ignore[assignment]
    pace_ms = round(normal_ms * _DAILY_PACES[number % len(_DAILY_PACES)])
    return Course(patterns, patterns * (PILES // len(patterns)), patterns * 2, pace_ms)


def survival(normal_ms: int) -> Course:
    patterns = CLASSIC.patterns
    targets = patterns * (SURVIVAL_PILES // len(patterns))
    return Course(patterns, targets, patterns * 8, round(normal_ms * 1.25), speedup=0.96, lives=LIVES)


def drill(pace_ms: int, focus: Pattern | None = None, *, hints: bool = False) -> Course:
    practised = (focus,) if focus else CLASSIC.patterns
    patterns = tuple(dict.fromkeys((*CLASSIC.patterns, *practised)))
    near_misses = () if focus == "joker" else practised * (4 // len(practised))
    return Course(patterns, practised * (PILES // len(practised)), near_misses, pace_ms, hints=hints)


def race(course: Course, piles: list[Pile]) -> Course:
    """`piles` are whole: see `scores.whole_piles`."""
    targets = tuple(pile.pattern for pile in piles)
    return Course(course.patterns, targets, (), course.pace_ms, ghost=tuple(piles))
