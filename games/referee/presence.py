"""Who is at their seat, on which socket."""

from games.referee import timing
from games.referee.commands import Back, Connect, Disconnect, Measure
from games.referee.step import Step
from games.referee.table import Seat


def connect(step: Step, command: Connect) -> None:
    """The player's newest socket takes their seat. Someone without a seat watches, and changes nothing."""
    seat = step.table.seat_of(command.player)
    if seat is None or seat.is_local:
        return
    attach(seat, command.socket)
    seat.is_program = command.is_program
    shown = seat.name if seat.has_alias else command.name, command.avatar or seat.avatar
    if (seat.name, seat.avatar) != shown:
        seat.name, seat.avatar = shown
        step.show_room()
    step.show_presence(step.table.seats.index(seat))


def attach(seat: Seat, socket: str) -> None:
    seat.socket, seat.arrived, seat.absent_since, seat.heard_until = socket, True, None, None


def give_up(seat: Seat) -> None:
    seat.gone, seat.socket, seat.away_since, seat.absent_since = True, None, None, None


def disconnect(step: Step, command: Disconnect) -> None:
    for number in step.seats(command.socket):
        seat = step.table.seats[number]
        seat.socket, seat.absent_since = None, step.now
        step.show_presence(number)


def has_moved(held: int, measured: int) -> bool:
    """Whether a round trip is worth a commit. 0 means that it is not known yet."""
    return measured > 0 and (held == 0 or abs(measured - held) >= timing.ROUND_TRIP_STEP)


def measure(step: Step, command: Measure) -> None:
    for number in step.seats(command.socket):
        seat = step.table.seats[number]
        if command.answers_roll_calls:
            seat.heard_until = seat.heard_until or 0
        if has_moved(seat.round_trip, command.round_trip):
            seat.round_trip = command.round_trip
            step.show_presence(number)


def back(step: Step, command: Back) -> None:
    acted(step, step.seat(command.socket))


def acted(step: Step, number: int) -> None:
    seat = step.table.seats[number]
    seat.missed_turns = seat.auto_flips = 0
    if seat.away_since is not None:
        seat.away_since = None
        step.show_presence(number)


def missed_turn(step: Step, number: int) -> None:
    seat = step.table.seats[number]
    if seat.bot is None:
        seat.missed_turns += 1
        if seat.missed_turns >= timing.MISSED_TURNS:
            seat.away_since = step.now
            step.show_presence(number)
