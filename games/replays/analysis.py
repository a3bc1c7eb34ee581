"""Plays a replay through the rules again, for its highlights and for every hand at every moment."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.referee.events import CardLaid, FalseSlap, PileTaken, ReplayEvent, SeatLeft
from games.referee.public import ScoredSlap
from games.replays.file import ReplayFile
from games.rules.cards import Card
from games.rules.game import Game
from games.rules.patterns import Pattern
from games.stats.slaps import judged_slaps, missed_patterns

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


def first_position(replay: ReplayFile) -> Game:
    return Game.start(replay.setup.rules, replay.deal.hands, replay.deal.first)


def position_after(game: Game, event: ReplayEvent) -> Game:
    """The same game if the event is no move, or one that the rules ignore. Its seats must exist."""
    match event:
        case CardLaid():
            return game.flip()
        case PileTaken():
            return game.slap(event.taking.seat) if event.taking.slaps else game.collect()
        case FalseSlap():
            return game.penalise(event.slap.seat) if event.covered else game.slap(event.slap.seat)
        case SeatLeft():
            return game.leave(event.seat)
    return game


def study(replay: ReplayFile) -> Study:
    """Only for a match that has ended, since it tells every hand."""
    steps = list(_steps(replay))
    return replace(
        highlights(replay.events, replay.setup.rules.patterns),
        comebacks=list(_comebacks(steps, len(replay.deal.hands[0]))),
        hands=[_holding(steps, seat, hand) for seat, hand in enumerate(replay.deal.hands)],
    )


def highlights(events: Sequence[ReplayEvent], allowed: Sequence[Pattern]) -> Study:
    """The part of a study that the events alone tell."""
    takings = [event.taking for event in events if isinstance(event, PileTaken)]
    piles = [Highlight(taking.card, taking.seat, taking.size) for taking in takings]
    races: dict[int, list[ScoredSlap]] = {}
    for judged in judged_slaps(events):
        if judged.is_good:
            races.setdefault(judged.slap.card, []).append(judged.slap)
    margins = [
        Highlight(card, winner.seat, min(abs(slap.total - winner.total) for slap in beaten))
        for card, (winner, *beaten) in races.items()
        if beaten
    ]
    scores = [Highlight(slap.card, slap.seat, slap.score) for race in races.values() for slap in race]
    piles_at = {event.board.laid: event.board.pile for event in events if isinstance(event, CardLaid)}
    return Study(
        closest_race=min(margins, key=_figure, default=None),
        fastest_slap=min(scores, key=_figure, default=None),
        biggest_pile=max(piles, key=_figure, default=None),
        missed=[
            Miss(miss.card, miss.pattern, piles_at[miss.card]) for miss in missed_patterns(events, allowed)
        ],
        comebacks=[],
        hands=[],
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
