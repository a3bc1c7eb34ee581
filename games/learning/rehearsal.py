"""A game between a learner and a bot, played out under the real referee ahead of time."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from games.referee import commands, referee
from games.referee.events import Event
from games.referee.public import Board, View
from games.referee.setup import Setup
from games.referee.table import Seat, Starting, Table
from games.referee.view import view
from games.rules.deal import Deal

LEARNER: Final = 0
PARTNER: Final = 1


class Rehearsal:
    """Each move returns the events that a browser would be sent for it."""

    def __init__(self, match: str, setup: Setup, seats: list[Seat], hands: Sequence[str], first: int) -> None:
        self._match = match
        self._now = 0
        self._table = Table("", "private", replace(setup, countdown_ms=0), seats, starting=Starting(match, 0))
        deal = Deal(tuple(tuple(hand.split()) for hand in hands), (), first)
        self.opening = self._do(commands.Begin(match, deal))
        for number, seat in enumerate(seats):
            self.opening += self._do(commands.Connect(str(number), seat.player, seat.name))

    @property
    def view(self) -> View:
        return view(self._table)

    @property
    def _board(self) -> Board:
        match = self.view.match
        assert match is not None
        return match.board

    def flip(self) -> list[Event]:
        board = self._board
        flip = commands.Flip(str(board.turn), self._match, board.piles, board.laid)
        return self._until_board(self._do(flip))

    def slap(self) -> list[Event]:
        self._now += 1
        press = commands.Press(self._board.laid, 1, 1, 0, 0)
        return self._until_board(self._do(commands.Slap(str(LEARNER), self._match, press)))

    def collect(self) -> list[Event]:
        return self._until_board([])

    def _until_board(self, events: list[Event]) -> list[Event]:
        """Let time pass until something has happened to the cards."""
        while not any(hasattr(event, "board") for event in events):
            assert self._table.deadline is not None
            self._now = self._table.deadline
            events += self._do(commands.Tick())
        return events

    def _do(self, command: commands.Command) -> list[Event]:
        self._table, events = referee.apply(self._table, command, self._now)
        return events
