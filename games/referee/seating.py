"""What becomes of a seat or a whole table when nobody is there."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from games.referee import phases, presence, timing
from games.referee.commands import ResetScores
from games.referee.events import NotStarted, NotStartedCause
from games.referee.public import Ending
from games.referee.step import Alarm, Step
from games.referee.table import FormerPlayer, Seat, Table

# The whole table is written with every move, so what it remembers has a bound.
FORMER_PLAYERS = 50


def vacate(step: Step, seat: Seat) -> None:
    table = step.table
    presence.give_up(seat)
    if table.seats.index(seat) >= (table.match.size if table.match else 0):
        remove_seat(table, seat)
    if table.starting:
        stop_deal(step, "left")  # the hands are being made for the seats as they were
    else:
        step.show_room()


def add_seat(table: Table, player: str, name: str) -> Seat:
    """With the score and the handicap that the player had when they last sat here."""
    was = next((each for each in table.former if each.player == player), FormerPlayer(player, 0))
    table.former = tuple(each for each in table.former if each.player != player)
    table.seats.append(seat := Seat(player, name, wins=was.wins, handicap=was.handicap, median=was.median))
    return seat


def remove_seat(table: Table, seat: Seat) -> None:
    """A table that remembers too many people forgets the lowest score, and of equals the earliest to go."""
    table.seats.remove(seat)
    if seat.bot:
        return
    if len(table.former) >= FORMER_PLAYERS:
        others = (each for each in table.former if each.player != table.owner)
        least = min(others, key=lambda each: each.wins)
        table.former = tuple(each for each in table.former if each is not least)
    table.former += (FormerPlayer(seat.player, seat.wins, seat.handicap, seat.median),)


def reset_scores(step: Step, command: ResetScores) -> None:
    table = step.table
    table.former = tuple(replace(each, wins=0) for each in table.former)
    for seat in table.seats:
        seat.wins = 0
    step.show_room()


def stop_deal(step: Step, cause: NotStartedCause, seat: int | None = None) -> None:
    step.table.starting = None
    step.show_room()
    step.emit(NotStarted(cause, seat))


def note_emptiness(step: Step) -> None:
    table = step.table
    if table.sockets():
        table.empty_since = None
    elif table.empty_since is None:
        table.empty_since = step.now


def forgive_absence(step: Step) -> None:
    """Start every clock of absence again, since nobody could have come back during an outage."""
    table = step.table
    table.empty_since = None
    if table.screen and table.screen.state == "missing":
        table.screen.missing_since = step.now
    for seat in table.seats:
        seat.missed_turns = 0
        if seat.absent_since is not None:
            seat.absent_since = step.now
        if seat.away_since is not None:
            seat.away_since = step.now


def alarms(step: Step) -> Iterator[Alarm]:
    table = step.table
    # Where absence forfeits, a match comes to a result by itself.
    if table.empty_since is not None and not (table.policy.absence_forfeits and table.running):
        yield table.empty_since + timing.IDLE_TABLE, partial(close, step)
    if table.policy.fixed_seats or table.starting or table.is_shared:
        return
    for seat in table.seats[table.running.size if table.running else 0 :]:
        if seat.absent_since is not None:
            yield seat.absent_since + timing.SEAT_GRACE, partial(vacate, step, seat)


def close(step: Step) -> None:
    if step.table.running:
        phases.end(step, step.table.running, Ending(void="abandoned"))
    step.table.closed = True
