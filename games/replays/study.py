"""What a replay's viewer is shown beyond its events: all that takes the rules to work out."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from games.referee.events import CardLaid, PileTaken, ReplayEvent
from games.referee.public import ScoredSlap
from games.replays.file import ReplayFile
from games.replays.retracing import first_position, position_after
from games.replays.slaps import judged_slaps, missed_patterns
from games.rules.cards import Card
from games.rules.game import Game
from games.rules.patterns import Pattern

LOW_EBB = 4  # a comeback starts from one part in this many of a dealt hand, or less


class Highlight(Struct):
    card: int
    seat: int
    figure: int  # a margin or a score in ms, or a number of cards


class Miss(Struct):
    """A pattern that nobody took."""

    card: int
    pattern: Pattern
    pile: tuple[Card, ...]


class Comeback(Struct):
    """A seat slapped back in, or got from a low ebb back to as many cards as it was dealt."""

    seq: int
    seat: int


class Holding(Struct):
    """Every card that a seat ever held. From each `seq` on, its hand is `cards[start:end]`."""

    cards: list[Card]
    spans: list[tuple[int, int, int]]  # seq, start, end


class Study(Struct):
    closest_race: Highlight | None
    fastest_slap: Highlight | None
    biggest_pile: Highlight | None
    missed: list[Miss]
    comebacks: list[Comeback]
    hands: list[Holding]


class _Step(NamedTuple):
    before: Game
    event: ReplayEvent
    after: Game


def study(replay: ReplayFile) -> Study:
    """Only for a match that has ended, since it tells every hand."""
    takings = [event.taking for event in replay.events if isinstance(event, PileTaken)]
    piles = [Highlight(taking.card, taking.seat, len(taking.pile) + taking.burned) for taking in takings]
    races: dict[int, list[ScoredSlap]] = {}
    for judged in judged_slaps(replay.events):
        if judged.is_good:
            races.setdefault(judged.slap.card, []).append(judged.slap)
    margins = [
        Highlight(card, winner.seat, min(abs(slap.score - winner.score) for slap in beaten))
        for card, (winner, *beaten) in races.items()
        if beaten
    ]
    scores = [Highlight(slap.card, slap.seat, slap.score) for race in races.values() for slap in race]
    steps = list(_steps(replay))
    piles_at = {after.laid: after.pile for _before, event, after in steps if isinstance(event, CardLaid)}
    missed = missed_patterns(replay.events, replay.setup.rules.patterns)
    return Study(
        closest_race=min(margins, key=_figure, default=None),
        fastest_slap=min(scores, key=_figure, default=None),
        biggest_pile=max(piles, key=_figure, default=None),
        missed=[Miss(miss.card, miss.pattern, piles_at[miss.card]) for miss in missed],
        comebacks=list(_comebacks(steps, len(replay.deal.hands[0]))),
        hands=[_holding(steps, seat, hand) for seat, hand in enumerate(replay.deal.hands)],
    )


def _figure(highlight: Highlight) -> int:
    return highlight.figure


def _steps(replay: ReplayFile) -> Iterator[_Step]:
    game = first_position(replay)
    for event in replay.events:
        step = _Step(game, event, position_after(game, event))
        yield step
        game = step.after


def _comebacks(steps: list[_Step], dealt: int) -> Iterator[Comeback]:
    ebbing: set[int] = set()
    for before, event, after in steps:
        if not isinstance(event, PileTaken):
            continue
        seat = event.taking.seat
        ebbing.update(other for other, hand in enumerate(before.hands) if len(hand) * LOW_EBB <= dealt)
        recovered = seat in ebbing and len(after.hands[seat]) >= dealt
        if recovered or (event.taking.slaps and not before.hands[seat]):
            yield Comeback(event.seq, seat)
        if recovered:
            ebbing.remove(seat)


def _holding(steps: list[_Step], seat: int, dealt: tuple[Card, ...]) -> Holding:
    cards, spans = list(dealt), [(0, 0, len(dealt))]
    for before, event, after in steps:
        held, hand = len(before.hands[seat]), after.hands[seat]
        if len(hand) != held:
            cards += hand[held:]
            spans.append((event.seq, len(cards) - len(hand), len(cards)))
    return Holding(cards, spans)
