"""Sorts the slaps of a replay by what came of them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from games.referee.events import FalseSlap, LateSlap, PileTaken, ReplayEvent, TooSlow
from games.referee.public import ScoredSlap
from games.rules.patterns import Pattern


class JudgedSlap(NamedTuple):
    slap: ScoredSlap
    outcome: Literal["won", "beaten", "false", "too_slow"]
    patterns: tuple[Pattern, ...] = ()

    @property
    def is_good(self) -> bool:
        return self.outcome in {"won", "beaten"}


def judged_slaps(events: Iterable[ReplayEvent]) -> Iterator[JudgedSlap]:
    patterns: tuple[Pattern, ...] = ()
    for event in events:
        match event:
            case PileTaken():
                patterns = event.taking.patterns
                for place, slap in enumerate(event.taking.slaps):
                    yield JudgedSlap(slap, "beaten" if place else "won", patterns)
            case LateSlap():
                yield JudgedSlap(event.slap, "beaten", patterns)
            case FalseSlap():
                yield JudgedSlap(event.slap, "false")
            case TooSlow():
                yield JudgedSlap(event.slap, "too_slow")
