"""Sorts a replay's slaps, made or missed, by what came of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from games.referee.events import CardLaid, CountingDown, FalseSlap, LateSlap, PileTaken, ReplayEvent, TooSlow
from games.referee.public import Board, ScoredSlap
from games.rules.patterns import Pattern, patterns_on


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


class MissedPattern(NamedTuple):
    card: int
    pattern: Pattern
    seats: tuple[int, ...]  # those that could have slapped it


def missed_patterns(events: Iterable[ReplayEvent], allowed: Sequence[Pattern]) -> Iterator[MissedPattern]:
    """The patterns that were covered or collected. One cut short by an outage is nobody's miss."""
    showing = None
    for event in events:
        if isinstance(event, CardLaid | PileTaken | CountingDown):
            if showing and (
                isinstance(event, CardLaid) or (isinstance(event, PileTaken) and not event.taking.slaps)
            ):
                yield showing
            showing = None
        if isinstance(event, CardLaid) and (patterns := patterns_on(event.board.pile, allowed)):
            showing = MissedPattern(event.board.laid, patterns[0], _in_play(event.board))


def unslapped_patterns(events: Sequence[ReplayEvent], allowed: Sequence[Pattern]) -> Iterator[MissedPattern]:
    """Every pattern with the seats that did not slap it in time, whether or not another seat took it."""
    yield from missed_patterns(events, allowed)
    yield from conceded_patterns(events)


def conceded_patterns(events: Sequence[ReplayEvent]) -> Iterator[MissedPattern]:
    """The patterns that a slap took, each with the seats that made no good slap on it."""
    slapped = {(judged.slap.card, judged.slap.seat) for judged in judged_slaps(events) if judged.is_good}
    able: tuple[int, ...] = ()
    for event in events:
        if isinstance(event, CardLaid):
            able = _in_play(event.board)
        elif isinstance(event, PileTaken) and event.taking.slaps:
            card = event.taking.card
            idle = tuple(seat for seat in able if (card, seat) not in slapped)
            yield MissedPattern(card, event.taking.patterns[0], idle)


def _in_play(board: Board) -> tuple[int, ...]:
    return tuple(seat for seat in range(len(board.counts)) if seat not in board.out)
