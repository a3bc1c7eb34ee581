"""Checks what came of each slap against the numbers that it was judged by."""

from dataclasses import dataclass, field

from games.referee.events import FalseSlap, LateSlap, PileTaken, TooSlow
from games.referee.public import ScoredSlap
from games.replays.checking import agree, require
from games.replays.file import ReplayFile
from games.rules.game import Game


@dataclass(slots=True)
class _Card:
    at: int
    pile: int  # how many piles had been taken before it
    has_pattern: bool
    after_miss: bool
    pressed: set[int] = field(default_factory=set)


class Verdicts:
    """Give it each card and each verdict in order, with the position just before."""

    def __init__(self, replay: ReplayFile) -> None:
        self._margins, self._pace = replay.margins, replay.setup.pace_ms
        self._seats = range(len(replay.deal.hands))
        self._cards: dict[int, _Card] = {}
        self._last_race: PileTaken | None = None

    def lay(self, before: Game, after: Game, at: int) -> None:
        self._cards[after.laid] = _Card(at, after.piles, bool(after.patterns()), bool(before.patterns()))

    def race(self, game: Game, event: PileTaken) -> None:
        slaps = event.taking.slaps
        self._last_race = event if slaps else None
        for slap in slaps:
            self._in_time(slap, self._scored(slap))
            agree(f"the card that seat {slap.seat} slapped", slap.card, game.laid)
            require(game.patterns(), "the pile forms no pattern, so no slap can take it")
            require(game.may_slap(slap.seat), f"seat {slap.seat} may not slap")
        ranked = sorted(slaps, key=lambda slap: slap.score)
        agree("the race's order of seats", [slap.seat for slap in slaps], [slap.seat for slap in ranked])

    def late(self, event: LateSlap) -> None:
        self._in_time(event.slap, self._scored(event.slap, event.at))
        race = self._last_race
        require(
            race and race.taking.card == event.slap.card and event.at - race.at <= self._margins.late_slaps,
            f"no race for card {event.slap.card} has just ended",
        )

    def false(self, game: Game, event: FalseSlap) -> None:
        slap, card = event.slap, self._scored(event.slap, event.at)
        self._in_time(slap, card)
        require(not card.has_pattern, f"card {slap.card} formed a pattern, so the slap was not false")
        require(card.pile == game.piles, f"card {slap.card} had been taken, so the slap was free")
        require(not game.is_out(slap.seat), f"seat {slap.seat} is out of play")
        agree("`covered`", event.covered, slap.card != game.laid)
        agree("`strike`", event.strike, not game.hands[slap.seat])
        agree("the burn", event.burned, min(game.rules.burn, len(game.hands[slap.seat])))

    def too_slow(self, game: Game, event: TooSlow) -> None:
        slap, card = event.slap, self._scored(event.slap, event.at)
        cause = self._slowness(slap, card)
        if cause is None:
            is_gone = card.pile != game.piles or (card.has_pattern and slap.card != game.laid)
            require(is_gone, f"a score of {slap.score} ms was in time for card {slap.card}")
        agree("the cause", event.cause, cause or "gone")

    def _scored(self, slap: ScoredSlap, judged_at: int | None = None) -> _Card:
        """The card that was slapped, once the slap's numbers are seen to add up."""
        require(slap.seat in self._seats, f"there is no seat {slap.seat}")
        require(slap.card in self._cards, f"card {slap.card} has not been laid")
        card, whose = self._cards[slap.card], f"seat {slap.seat}'s"
        require(slap.seat not in card.pressed, f"seat {slap.seat} had already slapped card {slap.card}")
        require(slap.reaction >= 0 and slap.round_trip >= 0, f"{whose} slap has a time below zero")
        require(slap.window is None or slap.window >= self._pace, f"{whose} window is shorter than the pace")
        allowance = min(slap.round_trip + self._margins.slack, self._margins.allowance_cap)
        agree(f"{whose} allowance", slap.allowance, allowance)
        agree(f"{whose} score", slap.score, min(max(slap.reaction, slap.elapsed - allowance), slap.elapsed))
        if judged_at is not None:
            agree(f"{whose} arrival", slap.arrived, judged_at - card.at)
        if self._slowness(slap, card) != "missed_pattern":
            card.pressed.add(slap.seat)
        return card

    def _slowness(self, slap: ScoredSlap, card: _Card) -> str | None:
        if card.after_miss and slap.score < self._margins.spill_over:
            return "missed_pattern"
        return "window" if slap.window is not None and slap.score > slap.window else None

    def _in_time(self, slap: ScoredSlap, card: _Card) -> None:
        cause = self._slowness(slap, card)
        require(cause is None, f"seat {slap.seat}'s score of {slap.score} ms was too slow ({cause})")
