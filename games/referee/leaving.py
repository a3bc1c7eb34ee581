"""Leaving a match, by choice or by staying away."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from games.referee import phases, presence, seating, slaps, timing
from games.referee.commands import Erase, Leave, Withdraw
from games.referee.events import SeatLeft
from games.referee.public import Ending
from games.referee.step import Alarm, Step
from games.referee.table import Match


def leave(step: Step, command: Leave) -> None:
    if step.find_seat(command.socket) is None and step.table.match:
        return  # leaving gives the seat up, so this is what a second press looks like
    if found := step.player(command.socket, command.match):
        _leave(step, *found)


def withdraw(step: Step, command: Withdraw) -> None:
    match, seat = step.table.running, step.table.seat_of(command.player)
    if match and seat and step.table.is_playing(command.player):
        number = step.table.seats.index(seat)
        if not match.game.hands[number]:
            _go(step, match, number, "chose")


def erase(step: Step, command: Erase) -> None:
    for number, seat in enumerate(step.table.seats):
        if seat.player == command.player and seat.name != command.name:
            seat.name, match = command.name, step.table.running
            if match and step.table.is_playing(command.player):
                _leave(step, match, number)
            seating.vacate(step, seat)
            return


def _leave(step: Step, match: Match, seat: int) -> None:
    if match.gathering_since is not None:
        phases.end(step, match, Ending(void="no_show", absent=(seat,)))
    elif match.game.places is None:
        _go(step, match, seat, "chose")


def _go(step: Step, match: Match, seat: int, cause: Literal["chose", "away"]) -> None:
    """A seat with no cards is only left unattended: it has played its part, and is placed by its cards."""
    presence.give_up(step.table.seats[seat])
    step.show_presence(seat)
    if match.game.hands[seat] and seat not in match.game.left:
        match.game = match.game.leave(seat)
        slaps.drop_entries_out_of_play(match)
        step.emit(SeatLeft(seat, cause, step.board(match)))
        if match.game.places is not None:
            phases.finish(step, match)


def alarms(step: Step, match: Match) -> Iterator[Alarm]:
    if match.game.places is not None:
        return
    for number, seat in enumerate(step.table.seats[: match.size]):
        if seat.away_since is None:
            continue
        if not match.game.hands[number]:
            yield step.now, partial(_excuse, step, number)
        elif step.table.kind == "ranked":
            yield seat.away_since + timing.AWAY_LIMIT, partial(_go, step, match, number, "away")


def _excuse(step: Step, number: int) -> None:
    """Having no cards is not being away."""
    presence.acted(step, number)
