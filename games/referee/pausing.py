"""Pausing an unrated game of one person against bots.

The top card has its usual life first, so a pause neither takes a slap from a bot nor lengthens a reaction.
"""

from collections.abc import Iterator
from functools import partial

from games.referee import presence, timing
from games.referee.commands import Pause
from games.referee.events import Paused, Unpaused
from games.referee.public import Countdown
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import LiveMatch


def pause(step: Step, command: Pause) -> None:
    if not (found := step.player(command.socket, command.match)):
        return
    match, seat = found
    if step.table.policy.rated or sum(not seat.bot for seat in step.table.seats[: match.size]) > 1:
        raise Refused("no_pause", "Only an unrated game of one person against bots can be paused.")
    if not command.paused:
        match.pause_asked = False
        if match.paused_until is not None:
            _unpause(step, match)
    elif match.paused_until is None:
        if match.pause_spent >= timing.PAUSES:
            raise Refused("pauses_spent", "This game has no time left for pauses.")
        match.pause_asked = True
        presence.acted(step, seat)


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    if match.paused_until is not None:
        yield match.paused_until, partial(_unpause, step, match)
    elif match.pause_asked and match.game.places is None and match.gathering_since is None:
        if match.race or any(intention.move == "slap" for intention in match.intentions):
            return
        yield match.pace_ends if match.top else step.now, partial(_hold, step, match)


def _hold(step: Step, match: LiveMatch) -> None:
    match.pause_asked, match.paused_until = False, step.now + timing.PAUSES - match.pause_spent
    match.countdown, match.awaits_bots = None, False
    match.cards, match.intentions, match.flip = (), (), None
    step.emit(Paused(match.paused_until, step.board(match)))


def _unpause(step: Step, match: LiveMatch) -> None:
    assert match.paused_until is not None
    ends = step.now + step.table.setup.countdown_ms
    # The countdown is charged too, or short pauses could hold a table for ever.
    match.pause_spent = timing.PAUSES - (match.paused_until - ends)
    match.paused_until, match.countdown = None, Countdown(ends, "pause")
    step.emit(Unpaused(match.countdown, step.board(match)))
