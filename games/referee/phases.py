"""The course of a match: dealt, gathered, counted down, perhaps paused, over."""

from collections.abc import Iterator
from functools import partial

from msgspec import UNSET

from games.referee import slaps, timing, turns
from games.referee.commands import AddResults, Begin, Delayed, Void
from games.referee.events import CountingDown, Dealt, Go, Over, Recorded
from games.referee.public import Countdown, Ending
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import LiveMatch
from games.rules.game import Game


def begin(step: Step, command: Begin) -> None:
    """Deal the match that the table is waiting for. Asking twice deals once."""
    table = step.table
    if table.match and table.match.id == command.match:
        return
    if table.starting is None or table.starting.match != command.match:
        raise Refused("not_now", "The table is not waiting for that match.")
    if len(command.deal.hands) != len(table.seats):
        raise Refused("not_now", "The seats have changed since the deal.")
    table.starting = None
    table.match = match = LiveMatch(
        command.match, Game.start(table.setup.rules, command.deal.hands, command.deal.first), step.now
    )
    for seat in table.seats:
        seat.missed_turns, seat.auto_flips, seat.away_since = 0, 0, None
    step.show_room()
    handicaps = tuple(seat.handicap for seat in table.seats)
    step.emit(Dealt(match.id, step.board(match), handicaps=handicaps if any(handicaps) else ()))


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    if match.gathering_since is not None:
        absent = tuple(n for n, seat in enumerate(step.table.seats) if not (seat.arrived or seat.bot))
        called_off = Ending(void="no_show", absent=absent)
        if not absent:
            yield step.now, partial(_count_down, step, match)
        else:
            yield match.gathering_since + timing.NO_SHOW, partial(end, step, match, called_off)
    elif match.game.places is not None:
        # The last race gets its late slaps like any other.
        wait = timing.LATE_SLAPS if match.taking and match.taking.slaps else 0
        yield match.taken_at + wait, partial(finish, step, match)
    elif match.countdown:
        yield match.countdown.ends, partial(_go, step, match)


def wait_longer(step: Step, _command: Delayed) -> None:
    """The time to arrive begins again, since a player whom the site holds up is no no-show."""
    if (match := step.table.running) and match.gathering_since is not None:
        match.gathering_since = step.now


def _count_down(step: Step, match: LiveMatch) -> None:
    match.gathering_since = None
    ends = step.now + step.table.setup.countdown_ms
    match.countdown = Countdown(ends, "outage" if match.started else "start")
    step.emit(CountingDown(match.countdown, step.board(match)))


def _go(step: Step, match: LiveMatch) -> None:
    match.started, match.countdown = True, None
    turns.begin_turn(step, match)
    step.emit(Go(step.board(match)))


def resume(step: Step, match: LiveMatch) -> None:
    """After an outage: judge the slaps that were saved, forget the rest at no cost, and count down again."""
    if match.gathering_since is not None:
        match.gathering_since = step.now
        return
    if match.paused_until is not None:
        return
    if match.race:
        slaps.close_race(step, match)
    match.cards, match.intentions, match.flip = (), (), None
    if match.game.places is None:
        _count_down(step, match)


def finish(step: Step, match: LiveMatch) -> None:
    bots_failed = match.bots_missed > timing.BOTS_MAY_MISS * match.bots_asked
    end(step, match, Ending(match.game.places, bots_failed=bots_failed))


def end(step: Step, match: LiveMatch, ending: Ending) -> None:
    match.ending, match.countdown, match.gathering_since = ending, None, None
    match.cards, match.race, match.intentions, match.flip = (), (), (), None
    match.pause_asked, match.paused_until, match.awaits_screen = False, None, False
    step.emit(Over(ending, step.board(match)))
    for seat in step.table.seats:
        seat.away_since = None
    if ending.places:
        step.table.seats[ending.places[0]].wins += 1
    step.show_room()


def void(step: Step, command: Void) -> None:
    match = step.table.running
    if match and match.id == command.match:
        end(
            step,
            match,
            Ending(void=command.cause, reason=command.reason, called_off=command.called_off or UNSET),
        )


def record(step: Step, command: AddResults) -> None:
    match = step.table.match
    if match and match.id == command.match and match.results is None:
        match.results = command.results
        if not step.table.policy.fixed_seats:
            for seat, result in zip(step.table.seats, command.results, strict=False):
                seat.median = seat.median if result.median is None else result.median
            step.show_room()
        step.emit(Recorded(command.results))
