"""Tells a run in a table's own events, so that one renderer draws it, live or again. Pure."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from games.referee import scoring
from games.referee.events import CardLaid, CountingDown, FalseSlap, Go, PileTaken, ReplayEvent
from games.referee.public import (
    Board,
    Countdown,
    MatchView,
    Presence,
    Room,
    ScoredSlap,
    SeatView,
    Taking,
    View,
)
from games.referee.setup import Setup
from games.rules.cards import DECK, Card
from games.rules.house import Rules
from solo.courses import Course, Pile, Slap
from solo.scores import Heat, clean_slap, whole_piles

PLAYER: Final = 0
DEALER: Final = 1
GHOST: Final = 2
_PRESENT: Final = Presence(connected=True, away=False, gone=False, round_trip=0, lagging=False)

Face = tuple[str, str]  # a name and an avatar


class Narrator:
    """Keeps the board that the events so far lead to."""

    def __init__(self, course: Course) -> None:
        self._course = course
        none = (0,) * (3 if course.ghost else 2)
        counts = _added(none, DEALER, len(DECK))
        self.board = Board(0, 0, (), 0, counts, None, None, None, None, 0, none, (), (), none)

    def view(self, run_id: str, faces: Sequence[Face]) -> View:
        rules = Rules(patterns=self._course.patterns, burn=0, slap_in=False)
        setup = Setup(rules, "normal", self._course.pace_ms, 0, 0)
        seats = tuple(
            SeatView(f"seat-{seat}", name, None, None, 0, _PRESENT, avatar=avatar)
            for seat, (name, avatar) in enumerate(faces[: len(self.board.counts)])
        )
        match = MatchView(run_id, self.board, None, None, None, None)
        return View(run_id, "run", "waiting", 0, Room(None, setup, seats, False, 1), match)

    def count_down(self, now: int, ends: int) -> CountingDown:
        return CountingDown(Countdown(ends, "pause" if self.board.laid else "start"), self.board, at=now)

    def go(self, now: int) -> Go:
        return Go(self.board, at=now)

    def lay(self, card: Card, now: int) -> CardLaid:
        board = self.board
        counts = _added(board.counts, DEALER, -1)
        self.board = replace(board, laid=board.laid + 1, pile=(*board.pile, card), counts=counts)
        return CardLaid(DEALER, False, self.board, at=now)

    def false_slap(self, seat: int, slap: Slap, pace_ms: int, now: int) -> FalseSlap:
        is_covered = slap.card < len(self.board.pile)
        return FalseSlap(self.scored(seat, slap, pace_ms), 0, False, is_covered, self.board, at=now)

    def take(self, piles: Sequence[Pile], now: int) -> PileTaken:
        """The last of these, which is whole. The dealer takes back what nobody has won."""
        whole = whole_piles(piles)
        pile, board = whole[-1], self.board
        slaps = {PLAYER: pile.slap}
        taker = PLAYER if pile.slap else DEALER
        if self._course.ghost:
            heat = Heat(pile, self._course.ghost[len(whole) - 1])
            slaps = {PLAYER: clean_slap(pile), GHOST: clean_slap(heat.ghost)}
            taker = {"player": PLAYER, "ghost": GHOST, None: DEALER}[heat.winner]
        in_order = sorted(slaps.items(), key=lambda each: each[0] != taker)
        scored = tuple(self.scored(seat, slap, pile.pace_ms) for seat, slap in in_order if slap)
        self.clear()
        if taker != DEALER:
            counts, points = _added(self.board.counts, taker, len(pile.cards)), _added(board.points, taker, 1)
            self.board = replace(self.board, counts=counts, points=points)
        taking = Taking(taker, "slap", board.laid, pile.cards, 0, (pile.pattern,), scored)
        return PileTaken(taking, self.board, at=now)

    def clear(self) -> None:
        """The dealer begins each pile with a whole deck."""
        board = self.board
        counts = _added(board.counts, DEALER, len(board.pile))
        self.board = replace(board, piles=board.piles + 1, pile=(), counts=counts)

    def scored(self, seat: int, slap: Slap, pace_ms: int) -> ScoredSlap:
        return ScoredSlap(
            seat=seat,
            card=self.board.laid - len(self.board.pile) + slap.card,
            reaction=slap.reaction,
            elapsed=slap.elapsed,
            round_trip=slap.round_trip,
            allowance=scoring.allowance(slap.round_trip),
            score=slap.score,
            arrived=slap.score if self._course.ghost else slap.elapsed,
            window=pace_ms,
        )

    def retell(self, piles: Sequence[Pile]) -> Iterator[ReplayEvent]:
        """The piles that were played, at their own pace and without the interruptions."""
        yield self.go(0)
        now, whole = 0, 0
        for number, pile in enumerate(piles, 1):
            ghosts = self._course.ghost[whole] if self._course.ghost and not pile.is_cut else None
            blunders = [(PLAYER, slap) for slap in pile.false_slaps]
            blunders += [(GHOST, slap) for slap in ghosts.false_slaps] if ghosts else []
            for place, card in enumerate(pile.cards, 1):
                now += self._course.pace_ms if place == 1 else pile.pace_ms
                yield self.lay(card, now)
                for seat, slap in sorted(blunders, key=lambda each: each[1].score):
                    if slap.card == place:
                        yield self.false_slap(seat, slap, pile.pace_ms, now + slap.score)
            if pile.is_cut:
                self.clear()
            else:
                whole += 1
                now += pile.slap.score if pile.slap else pile.pace_ms
                yield self.take(piles[:number], now)


def _added(figures: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return tuple(figure + change * (other == seat) for other, figure in enumerate(figures))
