"""One step of the referee: a draft of the table, with the events that changed it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from games.referee import view
from games.referee.events import Event, PresenceChanged, RoomChanged
from games.referee.public import Board
from games.referee.refusal import Refused
from games.referee.table import LiveMatch, Table


@dataclass(slots=True)
class Step:
    table: Table
    now: int
    events: list[Event] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.table.seq += 1
        event.seq, event.at = self.table.seq, self.now
        self.events.append(event)

    def board(self, match: LiveMatch) -> Board:
        return view.board(match, self.table.setup)

    def show_room(self) -> None:
        self.emit(RoomChanged(view.room(self.table)))

    def show_presence(self, seat: int) -> None:
        """Tell viewers about a seat's connection; the replay keeps that for the players of a match."""
        match = self.table.running
        if match and seat < match.size:
            self.emit(PresenceChanged(seat, view.presence(self.table.seats[seat])))
        else:
            self.show_room()

    def find_seat(self, socket: str) -> int | None:
        return next((number for number, seat in enumerate(self.table.seats) if seat.socket == socket), None)

    def seats(self, socket: str) -> list[int]:
        return [number for number, seat in enumerate(self.table.seats) if seat.socket == socket]

    def seat(self, socket: str, chosen: int | None = None) -> int:
        """The one of its seats that the socket names, or else its first."""
        if chosen is not None and not (self.table.is_shared and chosen in self.seats(socket)):
            raise Refused("bad_request", "Only a shared device names a `seat`, and only one of its own.")
        number = self.find_seat(socket) if chosen is None else chosen
        if number is None:
            raise Refused("not_seated", "This socket has no seat at the table.")
        return number

    def player(self, socket: str, match_id: str, chosen: int | None = None) -> tuple[LiveMatch, int] | None:
        """The match that a command is for and the seat that sent it, or None if that match is past."""
        number, match = self.seat(socket, chosen), self.table.running
        if match is None or match.id != match_id:
            return None
        if number >= match.size:
            raise Refused("not_seated", "Your seat is for the next game.")
        return match, number


# When something is to happen by itself, and what. Once run, an alarm must not be set for that time again.
Alarm = tuple[int, Callable[[], None]]
