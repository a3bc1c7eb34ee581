"""What becomes of a seat, the host's role or a whole table when nobody is there."""

from collections.abc import Iterator
from functools import partial

from games.referee import phases, presence, timing
from games.referee.public import Ending
from games.referee.step import Alarm, Step
from games.referee.table import Seat


def vacate(step: Step, seat: Seat) -> None:
    table = step.table
    presence.give_up(seat)
    if table.seats.index(seat) >= (table.match.size if table.match else 0):
        table.seats.remove(seat)
    step.show_room()


def note_emptiness(step: Step) -> None:
    table = step.table
    if any(seat.socket for seat in table.seats):
        table.empty_since = None
    elif table.empty_since is None:
        table.empty_since = step.now


def forgive_absence(step: Step) -> None:
    """Start every clock of absence again, since nobody could have come back during an outage."""
    table = step.table
    table.empty_since = None
    for seat in table.seats:
        seat.missed_turns = 0
        if seat.absent_since is not None:
            seat.absent_since = step.now
        if seat.away_since is not None:
            seat.away_since = step.now


def alarms(step: Step) -> Iterator[Alarm]:
    table = step.table
    # A ranked match plays itself out, since its result counts.
    if table.empty_since is not None and not (table.kind == "ranked" and table.running):
        yield table.empty_since + timing.IDLE_TABLE, partial(_close, step)
    if table.kind == "ranked" or table.starting:
        return
    host = table.seat_of(table.host)
    if host and all(seat.absent_since is None for seat in table.seats):
        return
    heir = next((seat for seat in table.seats if seat.socket and seat is not host), None)
    if heir and host is None:
        yield step.now, partial(_make_host, step, heir)
    elif heir and host and host.absent_since is not None:
        yield host.absent_since + timing.HOST_GRACE, partial(_make_host, step, heir)
    for seat in table.seats[table.running.size if table.running else 0 :]:
        if seat.absent_since is not None:
            yield seat.absent_since + timing.SEAT_GRACE, partial(vacate, step, seat)


def _make_host(step: Step, seat: Seat) -> None:
    step.table.host = seat.player
    step.show_room()


def _close(step: Step) -> None:
    if step.table.running:
        phases.end(step, step.table.running, Ending(void="abandoned"))
    step.table.closed = True
