"""The screen that a room looks at: whether it is there, and when it drew each card."""

from collections.abc import Iterator
from functools import partial

from games.referee import buzzers, hosting, presence, scoring, seating, timing
from games.referee.commands import ConnectScreen, Disconnect, Drew, DropScreen
from games.referee.public import ScreenState
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import LaidCard, Screen, Table


def connect(step: Step, command: ConnectScreen) -> None:
    """The newest socket takes over. A game then waits until that one has drawn the table."""
    table = step.table
    if not (screen := table.screen_of(command.player)):
        raise Refused("not_host", "This table's screen is someone else's.")
    screen.socket = command.socket
    for number, seat in enumerate(table.seats):
        if seat.is_local and not seat.gone:
            presence.attach(seat, command.socket)
            step.show_presence(number)
    _become(step, screen, "missing" if table.running else "showing")


def disconnect(step: Step, command: Disconnect) -> None:
    presence.disconnect(step, command)
    if (screen := step.table.screen) and screen.socket == command.socket:
        screen.socket = None
        if screen.state == "showing":
            _become(step, screen, "missing")


def drew(step: Step, command: Drew) -> None:
    screen, match = step.table.screen, step.table.running
    if screen is None or screen.socket != command.socket:
        raise Refused("not_host", "This socket is not the table's screen.")
    if screen.state == "gone" or (match and (match.id, match.game.laid) != (command.match, command.card)):
        return
    _become(step, screen, "showing")
    if match and (top := match.top) and top.shown_at is None:
        top.shown_at = min(max(command.at, top.at), step.now)
        top.screen_lag = min(top.shown_at - top.at, scoring.allowance(command.round_trip))
        # A screen that is later than its allowance makes the room's scores worse, but costs no window.
        match.pace_ends += top.shown_at - top.at - top.screen_lag
        if top.window is not None:
            top.window = max(top.window, match.pace_ends - top.at)
        buzzers.judge_early(step, match, top)


def drop(step: Step, command: DropScreen) -> None:
    hosting.check_host(step, command.socket)
    screen = step.table.screen
    if screen and (screen.state == "missing" or screen.socket == command.socket):
        give_up(step, screen)


def give_up(step: Step, screen: Screen) -> None:
    """Phones can draw the cards themselves, but nothing stands in for a shared device."""
    if screen.is_shared:
        seating.close(step)
    else:
        _become(step, screen, "gone")


def is_missing(table: Table) -> bool:
    return table.screen is not None and table.screen.state == "missing"


def unshown(table: Table) -> LaidCard | None:
    """The top card, while the screen has yet to draw it. Nothing that a slap could change moves meanwhile."""
    top = table.running.top if table.running and table.screen and table.screen.state != "gone" else None
    return top if top and top.shown_at is None else None


def alarms(step: Step) -> Iterator[Alarm]:
    if not (screen := step.table.screen):
        return
    if screen.state == "missing":
        yield screen.missing_since + timing.SCREEN_GRACE, partial(give_up, step, screen)
    elif card := unshown(step.table):
        yield card.at + timing.SCREEN_SILENCE, partial(_become, step, screen, "missing")


def _become(step: Step, screen: Screen, state: ScreenState) -> None:
    if screen.state != state:
        screen.state, screen.missing_since = state, step.now
        step.show_room()
