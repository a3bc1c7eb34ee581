"""Who is the host of a private table, and what the host may do at any time."""

from collections.abc import Iterator
from functools import partial

from games.referee import phases, timing
from games.referee.commands import CallOff, HandOver, ListTable, Lock, SetAutoFlip, remote_control
from games.referee.public import Ending
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import Seat, Table


def check_open(table: Table) -> None:
    if table.policy.fixed_seats:
        raise Refused("ranked_table", "The seats and rules of a ranked table are fixed.")
    if table.starting:
        raise Refused("not_now", "The game is being dealt.")


def is_remote(table: Table, socket: str) -> bool:
    return not table.is_shared and any(
        socket == remote_control(each) for each in (table.owner, table.host) if each
    )


def is_host(step: Step, socket: str) -> bool:
    """Its screen and its owner's token have the host's controls too. Raises Refused for a watcher."""
    table = step.table
    return (
        table.is_screen(socket)
        or is_remote(table, socket)
        or table.seats[step.seat(socket)].player == table.host
    )


def check_host(step: Step, socket: str) -> None:
    check_open(step.table)
    if not is_host(step, socket):
        raise Refused("not_host", "Only the host can do that.")


def hand_over(step: Step, command: HandOver) -> None:
    """The owner gives the table away for good. A stand-in passes on only the role that they were lent."""
    table = step.table
    if command.player == table.host and command.socket in table.sockets():
        return
    _check_may_admit(step, command.socket)
    seat = table.seat_of(command.player)
    if seat is None or seat.socket is None:
        raise Refused("not_here", "The host must be a person who is seated and connected.")
    if table.owner in (None, table.host):
        if table.kept:
            raise Refused("not_now", "A room's owner is its host whenever they are there.")
        table.owner = seat.player
    _make_host(step, seat)


def _check_may_admit(step: Step, socket: str) -> None:
    check_host(step, socket)
    if step.table.is_shared:
        raise Refused("not_now", "Everyone at this table plays on one device.")


def lock(step: Step, command: Lock) -> None:
    _check_may_admit(step, command.socket)
    if step.table.locked != command.locked:
        step.table.locked = command.locked
        step.show_room()


def list_table(step: Step, command: ListTable) -> None:
    _check_may_admit(step, command.socket)
    table = step.table
    if table.kept and table.host != table.owner and command.listed:
        raise Refused("not_host", "Only its owner can list a room's table.")
    if table.listed != command.listed:
        table.listed = command.listed
        step.show_room()


def set_auto_flip(step: Step, command: SetAutoFlip) -> None:
    check_host(step, command.socket)
    if step.table.running:
        raise Refused("not_now", "That is chosen between games.")
    if step.table.auto_flip != command.on:
        step.table.auto_flip = command.on
        step.show_room()


def call_off(step: Step, command: CallOff) -> None:
    """A game that has just been won stands, though it is still waiting for late slaps."""
    check_host(step, command.socket)
    match = step.table.running
    if match and match.id == command.match and match.game.places is None:
        phases.end(step, match, Ending(void="abandoned", called_off=True))


def alarms(step: Step) -> Iterator[Alarm]:
    table = step.table
    if table.policy.fixed_seats or table.starting or table.is_shared:
        return
    if table.owner != table.host and (owner := table.seat_of(table.owner)) and owner.socket:
        yield step.now, partial(_make_host, step, owner)
        return
    host = table.seat_of(table.host)
    if host and host.absent_since is None:
        return
    if heir := next((seat for seat in table.seats if seat.socket), None):
        waits_until = step.now
        if host and host.absent_since is not None:
            waits_until = host.absent_since + timing.HOST_GRACE
        yield waits_until, partial(_make_host, step, heir)


def _make_host(step: Step, seat: Seat) -> None:
    table = step.table
    table.owner = table.owner or table.host or seat.player
    table.host = seat.player
    step.show_room()
