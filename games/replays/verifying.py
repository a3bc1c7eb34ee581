"""Finds the first move or verdict of a replay that does not hold."""

from collections import Counter

from msgspec.structs import replace

from games.referee import events, view
from games.referee.events import ReplayEvent
from games.referee.public import Ending, Taking
from games.referee.table import Match
from games.replays.checking import DoesNotHold, agree, require
from games.replays.file import ReplayFile
from games.replays.retracing import first_position, position_after
from games.replays.verdicts import Verdicts
from games.rules.cards import DECK, JOKER
from games.rules.game import Game
from games.rules.house import MAX_SEATS, MIN_SEATS

__all__ = ["DoesNotHold", "verify"]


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
        self._verdicts = Verdicts(replay)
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
            shown = view.board(Match("", self.game, None, ending=self.ending), self._replay.setup)
            agree("the board", replace(board, turn_ends=None), shown)

    def _check_cause(self, game: Game, event: ReplayEvent) -> None:
        """Whether this could happen in this position."""
        seats = range(len(game.hands))
        match event:
            case events.Dealt():
                agree("the match", event.match, self._replay.match)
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
