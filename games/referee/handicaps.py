"""Time added to a quick player's slaps at a private table, so that everyone can win."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.referee import hosting, timing
from games.referee.commands import EvenUp, SetHandicap, SetLeastReaction
from games.referee.refusal import Refused
from games.referee.step import Step


def evened(medians: Sequence[int | None]) -> list[int]:
    """What brings each median up to the slowest. Someone who has none gets no handicap."""
    slowest = max((median for median in medians if median is not None), default=0)
    return [0 if median is None else min(slowest - median, timing.MAX_HANDICAP) for median in medians]


def set_handicap(step: Step, command: SetHandicap) -> None:
    _check(step, command.socket)
    seat = step.table.seat_of(command.player)
    if seat and seat.handicap != command.ms:
        seat.handicap = command.ms
        step.show_room()


def even_up(step: Step, command: EvenUp) -> None:
    _check(step, command.socket)
    seats = [seat for seat in step.table.seats if not seat.gone]
    medians = [seat.median for seat in seats]
    if len(medians) - medians.count(None) < 2:
        raise Refused("no_medians", "Two of the players must have slapped in a game here first.")
    for seat, handicap in zip(seats, evened(medians), strict=True):
        seat.handicap = handicap
    step.show_room()


def set_least_reaction(step: Step, command: SetLeastReaction) -> None:
    _check(step, command.socket)
    if step.table.setup.least_reaction != command.ms:
        step.table.setup = replace(step.table.setup, least_reaction=command.ms)
        step.show_room()


def _check(step: Step, socket: str) -> None:
    hosting.check_host(step, socket)
    if step.table.running or step.table.starting:
        raise Refused("not_now", "Handicaps are set between games.")
