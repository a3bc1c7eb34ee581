"""Leaving a match, by choice or by staying away."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from games.referee import phases, presence, screens, seating, slaps, timing
from games.referee.commands import Erase, Expel, Leave, Withdraw
from games.referee.events import SeatLeft
from games.referee.public import Ending
from games.referee.step import Alarm, Step
from games.referee.table import LiveMatch


def leave(step: Step, command: Leave) -> None:
    if step.find_seat(command.socket) is None and step.table.match:
        return  # leaving gives the seat up, so this is what a second press looks like
    if found := step.player(command.socket, command.match):
        _leave(step, *found)


def withdraw(step: Step, command: Withdraw) -> None:
    match, seat = step.table.running, step.table.seat_of(command.player)
    if match and seat and step.table.is_playing(command.player):
        number = step.table.seats.index(seat)
        if not match.game.hands[number] and number not in (match.game.challenger, match.game.due):
            _go(step, match, number, "chose")


def expel(step: Step, command: Expel) -> None:
    """Unlike leaving by choice, it leaves no chance of being placed by the cards."""
    if screen := step.table.screen_of(command.player):
        screens.give_up(step, screen)
    for number, seat in enumerate(step.table.seats):
        if seat.player == command.player:
            had_seat, match = not seat.gone, step.table.running
            if match and number < match.size and number not in match.game.left:
                _leave(step, match, number)
                if step.table.running and match.game.places is None and number not in match.game.left:
                    _forfeit(step, match, number, "chose")
            if had_seat:
                seating.vacate(step, seat)
            return


def erase(step: Step, command: Erase) -> None:
    if screen := step.table.screen_of(command.player):
        screens.give_up(step, screen)
    for number, seat in enumerate(step.table.seats):
        if seat.player == command.player and seat.name != command.name:
            seat.name, match = command.name, step.table.running
            if match and step.table.is_playing(command.player):
                _leave(step, match, number)
            seating.vacate(step, seat)
            return


def _leave(step: Step, match: LiveMatch, seat: int) -> None:
    if match.gathering_since is not None:
        phases.end(step, match, Ending(void="no_show", absent=(seat,)))
    elif match.game.places is None:
        _go(step, match, seat, "chose")


def _go(step: Step, match: LiveMatch, seat: int, cause: Literal["chose", "away"]) -> None:
    """A seat with no cards is only left unattended: it has played its part, and is placed by its cards."""
    presence.give_up(step.table.seats[seat])
    step.show_presence(seat)
    if step.table.locked:
        step.show_room()  # it names those who may return
    if match.game.hands[seat] and seat not in match.game.left:
        _forfeit(step, match, seat, cause)


def _forfeit(step: Step, match: LiveMatch, seat: int, cause: Literal["chose", "away"]) -> None:
    match.game = match.game.leave(seat)
    slaps.drop_entries_out_of_play(match)
    step.emit(SeatLeft(seat, cause, step.board(match)))
    if match.game.places is not None:
        phases.finish(step, match)


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    if match.game.places is not None:
        return
    for number, seat in enumerate(step.table.seats[: match.size]):
        if seat.away_since is None:
            continue
        if not match.game.hands[number]:
            yield step.now, partial(_excuse, step, number)
        elif step.table.policy.absence_forfeits:
            yield seat.away_since + timing.AWAY_LIMIT, partial(_go, step, match, number, "away")


def abandonment(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    """Bots do not play on by themselves, unless a rating hangs on it or one of them is about to win."""
    game, table = match.game, step.table
    if game.places is not None or table.policy.rated:
        return
    seats = table.seats[: match.size]
    for number, seat in enumerate(seats):
        if not (seat.bot or seat.gone or number in game.left):
            return
    if not all(seat.bot for seat in seats) and sum(map(bool, game.hands)) > 1:
        yield step.now, partial(phases.end, step, match, Ending(void="abandoned"))


def _excuse(step: Step, number: int) -> None:
    """Clears the away mark of a seat with no cards, which has no turns to miss."""
    presence.acted(step, number)
