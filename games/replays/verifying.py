"""Finds the first move or verdict of a replay that does not hold."""

import json
from collections import Counter
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from games.referee import events, view
from games.referee.events import ReplayEvent
from games.referee.public import Ending, ScoredSlap, Taking
from games.referee.table import LiveMatch
from games.referee.timing import MAX_HANDICAP
from games.replays.analysis import first_position, position_after
from games.replays.file import ReplayFile
from games.rules.cards import DECK, JOKER
from games.rules.game import Game
from games.rules.house import MAX_SEATS, MIN_SEATS


class DoesNotHold(ValueError):
    """A replay that the rules disagree with. The message names the first event that is wrong."""


def verify(replay: ReplayFile) -> Ending:
    """How the match ended, if the rules and the slaps' own numbers bear all of it out. Raises DoesNotHold."""
    try:
        _check_deal(replay)
    except DoesNotHold as fault:
        raise DoesNotHold(f"The deal: {fault}.") from None
    audit = _Audit(replay)
    for index, event in enumerate(replay.events):
        card = audit.game.laid + isinstance(event, events.CardLaid)
        try:
            audit.check(event)
        except ValueError as fault:  # DoesNotHold, or Python refusing to print thousands of digits
            kind = event.__struct_config__.tag
            raise DoesNotHold(f"Card {card}, events[{index}] ({kind}): {fault}.") from None
    if audit.ending is None:
        raise DoesNotHold(f"Card {audit.game.laid}: the events stop before the match is over.")
    return audit.ending


def _check_deal(replay: ReplayFile) -> None:
    deal, rules = replay.deal, replay.setup.rules
    require(MIN_SEATS <= len(deal.hands) <= MAX_SEATS, f"a game has {MIN_SEATS} to {MAX_SEATS} hands")
    require(deal.hands[0] and len(set(map(len, deal.hands))) == 1, "the hands are empty or unequal")
    require(deal.first in range(len(deal.hands)), f"there is no seat {deal.first} to start")
    agree("the length of `bots`", len(replay.bots), len(deal.hands))
    pack = Counter([*DECK, *[JOKER] * 2 * ("joker" in rules.patterns)] * rules.decks)
    dealt = Counter(card for cards in (*deal.hands, deal.removed) for card in cards)
    for card in dealt | pack:
        agree(f"the count of {card[:10]!r}", dealt[card], pack[card])


class _Audit:
    def __init__(self, replay: ReplayFile) -> None:
        self.game = first_position(replay)
        self.ending: Ending | None = None
        self._replay = replay
        self._verdicts = _Verdicts(replay)
        self._seq: int | None = None
        self._in_play = False
        self._moved_at: int | None = None

    def check(self, event: ReplayEvent) -> None:
        require(self.ending is None, "the match was already over")
        require((self._seq is None) == isinstance(event, events.Dealt), "a match starts with its one deal")
        require(self._seq is None or event.seq > self._seq, f"`seq` {event.seq} follows {self._seq}")
        self._seq = event.seq
        before = self.game
        self._check_cause(before, event)
        self.game = position_after(before, event)
        if isinstance(event, events.CardLaid):
            self._verdicts.lay(before, self.game, event.at)
        elif isinstance(event, events.PileTaken):
            agree("the taking", event.taking, _taking(before, self.game, event.taking))
        if board := getattr(event, "board", None):
            shown = view.board(LiveMatch("", self.game, None, ending=self.ending), self._replay.setup)
            agree("the board", replace(board, turn_ends=None), shown)

    def _check_cause(self, game: Game, event: ReplayEvent) -> None:
        """Whether this could happen in this position."""
        seats = range(len(game.hands))
        match event:
            case events.Dealt():
                agree("the match", event.match, self._replay.match)
                self._verdicts.deal(event.handicaps)
            case events.CountingDown() | events.Go():
                self._in_play = isinstance(event, events.Go)
            case events.CardLaid():
                agree("the seat to flip", event.seat, game.turn)
                self._check_move(event.at, waits=True)
            case events.PileTaken():
                slaps = event.taking.slaps
                self._verdicts.race(game, event)
                agree("the seat to take the pile", event.taking.seat, slaps[0].seat if slaps else game.due)
                self._check_move(event.at, waits=not slaps)
            case events.LateSlap():
                self._verdicts.late(event)
            case events.FalseSlap():
                self._verdicts.false(game, event)
            case events.TooSlow():
                self._verdicts.too_slow(game, event)
            case events.SeatLeft():
                may_leave = event.seat in seats and game.leave(event.seat) is not game
                require(may_leave, f"seat {event.seat} is not in the game")
            case events.PresenceChanged():
                require(event.seat in seats, f"there is no seat {event.seat}")
            case events.Over():
                self.ending = ending = event.ending
                require(set(ending.absent) <= set(seats), "an absent seat does not exist")
                require(ending.void or game.places, "the game had not reached its end")
                agree("the order of places", ending.places, None if ending.void else game.places)

    def _check_move(self, at: int, *, waits: bool) -> None:
        require(self._in_play, "the countdown had not ended")
        if waits and self._moved_at is not None:
            waited, pace = at - self._moved_at, self._replay.setup.pace_ms
            require(waited >= pace, f"it came {waited} ms after the last move, and the pace is {pace} ms")
        self._moved_at = at


def _taking(before: Game, after: Game, claimed: Taking) -> Taking:
    return replace(
        claimed,
        cause="slap" if claimed.slaps else "unopposed" if before.challenger is None else "challenge",
        card=before.laid,
        pile=before.pile,
        burned=len(before.burned) - len(after.burned),
        patterns=before.patterns() if claimed.slaps else (),
    )


@dataclass(slots=True)
class _Card:
    at: int
    pile: int  # how many piles had been taken before it
    has_pattern: bool
    after_miss: bool
    pressed: set[int] = field(default_factory=set)


class _Verdicts:
    """Checks each verdict against its slap's numbers. It takes events in order, with the position before."""

    def __init__(self, replay: ReplayFile) -> None:
        self._margins, self._pace = replay.margins, replay.setup.pace_ms
        self._seats = range(len(replay.deal.hands))
        self._handicaps = (0,) * len(self._seats)
        self._cards: dict[int, _Card] = {}
        self._last_race: events.PileTaken | None = None

    def deal(self, handicaps: tuple[int, ...]) -> None:
        self._handicaps = handicaps or self._handicaps
        agree("the number of handicaps", len(self._handicaps), len(self._seats))
        require(all(0 <= each <= MAX_HANDICAP for each in handicaps), "a handicap is out of range")

    def lay(self, before: Game, after: Game, at: int) -> None:
        self._cards[after.laid] = _Card(at, after.piles, bool(after.patterns()), bool(before.patterns()))

    def race(self, game: Game, event: events.PileTaken) -> None:
        slaps = event.taking.slaps
        self._last_race = event if slaps else None
        for slap in slaps:
            self._in_time(slap, self._scored(slap))
            agree(f"the card that seat {slap.seat} slapped", slap.card, game.laid)
            require(game.patterns(), "the pile forms no pattern, so no slap can take it")
            require(game.may_slap(slap.seat), f"seat {slap.seat} may not slap")
        ranked = sorted(slaps, key=lambda slap: slap.total)
        agree("the race's order of seats", [slap.seat for slap in slaps], [slap.seat for slap in ranked])

    def late(self, event: events.LateSlap) -> None:
        self._in_time(event.slap, self._scored(event.slap, event.at))
        race = self._last_race
        require(
            race and race.taking.card == event.slap.card and event.at - race.at <= self._margins.late_slaps,
            f"no race for card {event.slap.card} has just ended",
        )

    def false(self, game: Game, event: events.FalseSlap) -> None:
        slap, card = event.slap, self._scored(event.slap, event.at)
        self._in_time(slap, card)
        require(not card.has_pattern, f"card {slap.card} formed a pattern, so the slap was not false")
        require(card.pile == game.piles, f"card {slap.card} had been taken, so the slap was free")
        require(not game.is_out(slap.seat), f"seat {slap.seat} is out of play")
        agree("`covered`", event.covered, slap.card != game.laid)
        agree("`strike`", event.strike, not game.hands[slap.seat])
        agree("the burn", event.burned, min(game.rules.burn, len(game.hands[slap.seat])))

    def too_slow(self, game: Game, event: events.TooSlow) -> None:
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
        agree(f"{whose} handicap", slap.handicap, self._handicaps[slap.seat])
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


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise DoesNotHold(otherwise)


def agree(what: str, claimed: object, worked_out: object) -> None:
    """Of two structs of one kind, the first field that differs is named."""
    if claimed == worked_out:
        return
    if isinstance(claimed, msgspec.Struct):
        for name in claimed.__struct_fields__:
            agree(f"{what}'s `{name}`", getattr(claimed, name), getattr(worked_out, name))
    raise DoesNotHold(f"{what} is {_shown(claimed)} in the file, but should be {_shown(worked_out)}")


def _shown(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value))[:600]
