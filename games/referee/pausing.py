"""Pausing an unrated game: when its host asks, or for as long as its screen is missing.

Before a pause that is asked for, the top card has its usual life. So the pause neither takes a slap from
anyone nor lengthens a reaction.
"""

from collections.abc import Iterator
from functools import partial

from games.referee import hosting, presence, screens, slaps, timing, transit
from games.referee.commands import Pause
from games.referee.events import Paused, Unpaused
from games.referee.public import Countdown
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import LiveMatch


def pause(step: Step, command: Pause) -> None:
    table, match = step.table, step.table.running
    is_host = hosting.is_host(step, command.socket) and not table.policy.fixed_seats
    if match is None or match.id != command.match:
        return
    people = [seat.socket for seat in table.seats[: match.size] if not seat.bot]
    if table.policy.rated or not (is_host or people == [command.socket]):
        raise Refused("no_pause", "Only the host of a private table, or someone alone with bots, can pause.")
    if not command.paused:
        match.pause_asked = False
        if match.paused_until is not None and not match.awaits_screen:
            _unpause(step, match)
    elif match.paused_until is None or match.awaits_screen:
        if match.pause_spent >= timing.PAUSES:
            raise Refused("pauses_spent", "This game has no time left for pauses.")
        match.pause_asked = True
        for seat in step.seats(command.socket):
            presence.acted(step, seat)


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    screen = step.table.screen
    if match.paused_until is not None:
        if not match.awaits_screen:
            yield match.paused_until, partial(_unpause, step, match)
        elif not (screen and screen.state == "missing"):
            yield step.now, partial(_unpause, step, match)
    elif match.game.places is not None or match.gathering_since is not None:
        return
    elif screen and screen.state == "missing":
        yield step.now, partial(_wait_for_screen, step, match, screen.missing_since + timing.SCREEN_GRACE)
    elif match.pause_asked:
        if match.race or any(intention.move == "slap" for intention in match.intentions):
            return
        if screens.unshown(step.table):
            return
        due = transit.ends(step, match, match.pace_ends) if match.top and match.top.patterns else None
        yield due or match.pace_ends if match.top else step.now, partial(_take_break, step, match)


def _take_break(step: Step, match: LiveMatch) -> None:
    match.pause_asked = False
    _hold(step, match, step.now + timing.PAUSES - match.pause_spent)


def _wait_for_screen(step: Step, match: LiveMatch, until: int) -> None:
    """At once, and at no cost to the game's pauses. Nobody wins a card that the room never saw."""
    if match.race and match.top and match.top.shown_at is not None:
        slaps.close_race(step, match)
    if match.game.places is None:
        match.race, match.awaits_screen = (), True
        _hold(step, match, until)


def _hold(step: Step, match: LiveMatch, until: int) -> None:
    match.paused_until, match.countdown, match.awaits_bots = until, None, False
    match.cards, match.intentions, match.flip = (), (), None
    step.emit(Paused(until, step.board(match)))


def _unpause(step: Step, match: LiveMatch) -> None:
    assert match.paused_until is not None
    ends = step.now + step.table.setup.countdown_ms
    if not match.awaits_screen:
        # The countdown is charged too, or short pauses could hold a table for ever.
        match.pause_spent = timing.PAUSES - (match.paused_until - ends)
    match.paused_until, match.countdown, match.awaits_screen = None, Countdown(ends, "pause"), False
    step.emit(Unpaused(match.countdown, step.board(match)))
