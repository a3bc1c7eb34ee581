"""What people ask of a private table between games."""

from itertools import count

from msgspec.structs import replace

from games.referee import hosting, presence, seating, timing, view
from games.referee.commands import (
    AddBot,
    CancelStart,
    Configure,
    LineUp,
    Nickname,
    React,
    Remove,
    Reopen,
    Sit,
    Stand,
    Start,
)
from games.referee.events import Reacted, Reopened
from games.referee.refusal import Refused
from games.referee.step import Step
from games.referee.table import Seat, Starting, Table
from games.rules.house import MAX_SEATS, MIN_SEATS

BOTS_ON_A_DEVICE = 4  # its screen has room for no more
_NAME_STEM = 21  # characters, which leaves room for a number


def sit(step: Step, command: Sit) -> None:
    table = step.table
    if table.seat_of(command.player):
        return
    hosting.check_open(table)
    if command.player in table.removed:
        raise Refused("removed", "The host removed you from this table.")
    if table.is_shared or (table.locked and command.player not in table.may_return()):
        raise Refused("locked", "The host has locked this table.")
    _check_room(table)
    seat = next((seat for seat in table.seats if seat.player == command.player), None)
    if seat is None:
        seat = seating.add_seat(table, command.player, command.name)
    elif table.running and table.seats.index(seat) not in table.running.game.left:
        # The seat could still slap, and its player may be in another match by now.
        raise Refused("left_game", "You left this game. Take a seat when it is over.")
    seat.gone, seat.name, seat.avatar, seat.has_alias = False, command.name, command.avatar, False
    if table.screen and _is_name_taken(table, seat, seat.name):
        numbered = (f"{command.name[:_NAME_STEM]} {number}" for number in count(2))
        seat.name, seat.has_alias = (
            next(name for name in numbered if not _is_name_taken(table, seat, name)),
            True,
        )
    seat.is_program = command.is_program
    presence.attach(seat, command.socket)
    if table.running and table.seats.index(seat) < table.running.size:
        step.show_presence(table.seats.index(seat))
    step.show_room()


def line_up(step: Step, command: LineUp) -> None:
    """The people on a shared device take the first seats, in this order. Each keeps their score."""
    table = step.table
    if not (table.screen and table.is_shared and table.is_screen(command.socket)):
        raise Refused("not_host", "Only a shared device can name its players.")
    _check_host(step, command.socket, waiting=True)
    before, owner = view.room(table), table.screen.player
    earlier, people = {seat.key: seat for seat in table.seats if seat.is_local}, []
    for person in command.people:
        seat = earlier.get(person.key) or Seat("", "", has_alias=True, is_local=True, key=person.key)
        seat.player = owner if person.is_owner else f"{owner}.{person.key}"
        seat.name, seat.avatar, seat.colour = person.name, person.avatar, person.colour
        presence.attach(seat, command.socket)
        people.append(seat)
    table.seats = [*people, *(seat for seat in table.seats if not seat.is_local)]
    if view.room(table) != before:
        step.show_room()


def nickname(step: Step, command: Nickname) -> None:
    """At a party anyone may be Mari, whoever else on the site is."""
    table, number = step.table, step.seat(command.socket)
    seat = table.seats[number]
    if table.screen is None or table.is_shared:
        raise Refused("no_screen", "Only a table with a screen has nicknames.")
    if seat.name == command.name:
        return
    if table.starting or (table.running and number < table.running.size):
        raise Refused("not_now", "Names are changed between games.")
    if _is_name_taken(table, seat, command.name):
        raise Refused("same_name", "Two of the players have the same name.")
    seat.name, seat.has_alias = command.name, True
    step.show_room()


def stand(step: Step, command: Stand) -> None:
    hosting.check_open(step.table)
    number = step.find_seat(command.socket)
    if number is None:
        return
    if step.table.running and number < step.table.running.size:
        raise Refused("not_now", "You are in the running game: send `leave` instead.")
    seating.vacate(step, step.table.seats[number])


def configure(step: Step, command: Configure) -> None:
    _check_host(step, command.socket, waiting=True)
    setup = replace(command.setup, least_reaction=step.table.setup.least_reaction)
    if step.table.setup != setup:
        step.table.setup = setup
        step.show_room()


def add_bot(step: Step, command: AddBot) -> None:
    table = step.table
    _check_host(step, command.socket, waiting=True)
    _check_room(table)
    if table.is_shared and sum(bool(seat.bot) for seat in table.seats) >= BOTS_ON_A_DEVICE:
        raise Refused("table_full", f"A shared device has room for {BOTS_ON_A_DEVICE} bots.")
    taken = {seat.name for seat in table.seats}
    names = (command.name, *(f"{command.name} {number}" for number in range(2, MAX_SEATS + 1)))
    name = next(name for name in names if name not in taken)
    table.bots_added += 1
    table.seats.append(Seat(f"bot-{table.bots_added}", name, command.bot, command.rating))
    step.show_room()


def remove(step: Step, command: Remove) -> None:
    _check_host(step, command.socket, waiting=False)
    seat = step.table.seat_of(command.player)
    if seat is None:
        return
    if not (seat.bot or seat.is_local) and seat.player not in (step.table.host, step.table.owner):
        step.table.removed += (seat.player,)
    seating.vacate(step, seat)


def start(step: Step, command: Start) -> None:
    """Hold the seats still while a worker deals. After a game, anyone seated can call the rematch.

    It is for those who are there: nobody has seen a list of its players, as the host of a waiting room has.
    """
    table = step.table
    if table.screen and table.is_screen(command.socket):
        presser = table.seat_of(table.screen.player)
    elif hosting.is_remote(table, command.socket):
        presser = None
    else:
        presser = table.seats[step.seat(command.socket)]
    if table.starting or table.running or command.after != (table.match and table.match.id):
        return
    hosting.check_open(table)
    if table.match is None:
        _check_host(step, command.socket, waiting=True)
    elif table.screen is None:  # at a screen, a phone that is missing is likely only locked
        for seat in table.seats:
            if not (seat.bot or seat.socket):
                presence.give_up(seat)
    if sum(not seat.gone for seat in table.seats) < MIN_SEATS:
        raise Refused("too_few", f"A game needs {MIN_SEATS} players.")
    table.starting = Starting(command.match, step.now, presser.player if presser else None)
    if any(seat.gone for seat in table.seats):
        _clear_match(step)
    else:
        step.show_room()


def cancel_start(step: Step, command: CancelStart) -> None:
    if step.table.starting and step.table.starting.match == command.match:
        seating.stop_deal(step, command.cause, command.seat)


def reopen(step: Step, command: Reopen) -> None:
    _check_host(step, command.socket, waiting=False)
    if step.table.match:
        _clear_match(step)


def _clear_match(step: Step) -> None:
    table = step.table
    table.match = None
    for seat in [seat for seat in table.seats if seat.gone]:
        seating.remove_seat(table, seat)
    step.emit(Reopened(view.room(table)))


def react(step: Step, command: React) -> None:
    number = step.seat(command.socket)
    seat = step.table.seats[number]
    if seat.reacted_at is not None and step.now - seat.reacted_at < timing.REACTION_INTERVAL:
        raise Refused("too_fast", "Wait a moment between reactions.")
    seat.reacted_at = step.now
    step.emit(Reacted(number, command.reaction))


def _is_name_taken(table: Table, seat: Seat, name: str) -> bool:
    return any(
        each is not seat and not each.gone and each.name.casefold() == name.casefold() for each in table.seats
    )


def _check_room(table: Table) -> None:
    if sum(not seat.gone for seat in table.seats) >= MAX_SEATS:
        raise Refused("table_full", f"All {MAX_SEATS} seats are taken.")


def _check_host(step: Step, socket: str, *, waiting: bool) -> None:
    table = step.table
    hosting.check_host(step, socket)
    if table.running or (waiting and table.match):
        raise Refused("not_now", "That is for the waiting room.")
