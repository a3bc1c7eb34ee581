"""Waiting for the slaps that may still be on their way to the top card.

Once their time is up, a roll call asks each seat's web process whether it has read all that was waiting. So a
process that was stalled, with the card unsent or a slap unread, costs its players nothing.
"""

from games.referee import scoring, timing
from games.referee.commands import Heard
from games.referee.step import Step
from games.referee.table import LiveMatch, Seat, Table


def _awaited(table: Table, match: LiveMatch) -> list[Seat]:
    top = match.top
    return [
        seat
        for number, seat in enumerate(table.seats[: match.size])
        if top and (seat.socket or seat.bot) and number not in top.pressed and match.game.may_slap(number)
    ]


def longest(table: Table, match: LiveMatch) -> int | None:
    """How long a slap on the top card could still be on its way, or None if nobody may still slap it."""
    top, seats = match.top, _awaited(table, match)
    if top is None or not seats:
        return None
    waits = (
        0 if seat.bot else scoring.allowance(seat.round_trip) + (0 if seat.is_local else top.screen_lag)
        for seat in seats
    )
    return max(waits) + timing.RACE_MARGIN


def ends(step: Step, match: LiveMatch, last_press: int) -> int | None:
    """The time by which a press made at `last_press` must have arrived, or None if nobody may still slap.

    If a pattern is waiting for some seats' web processes, this also sets the table's `roll_call`.
    """
    if (wait := longest(step.table, match)) is None:
        return None
    due = last_press + wait
    if match.top and match.top.patterns and _unheard(_awaited(step.table, match), due):
        step.table.roll_call = due
        return due + timing.LONGEST_ROLL_CALL
    return due


def _unheard(seats: list[Seat], due: int) -> list[str]:
    return [
        seat.socket
        for seat in seats
        if seat.socket and seat.heard_until is not None and seat.heard_until < due
    ]


def unheard(table: Table) -> list[str]:
    """The sockets that the roll call is waiting for."""
    match = table.running
    return _unheard(_awaited(table, match), table.roll_call) if match and table.roll_call else []


def hear(step: Step, command: Heard) -> None:
    for seat in step.table.seats:
        if seat.socket in command.sockets and seat.heard_until is not None:
            seat.heard_until = max(seat.heard_until, command.until)
