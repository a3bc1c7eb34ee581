"""The referee's one entry point."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

from games.referee import (
    buzzers,
    commands,
    handicaps,
    hosting,
    intentions,
    leaving,
    lobby,
    pausing,
    phases,
    presence,
    screens,
    seating,
    slaps,
    timing,
    transit,
    turns,
)
from games.referee.events import Event
from games.referee.public import Ending
from games.referee.step import Alarm, Step
from games.referee.table import Table

_ACTIONS: dict[type[commands.Command], Callable[[Step, Any], None]] = {
    commands.Connect: presence.connect,
    commands.ConnectScreen: screens.connect,
    commands.Disconnect: screens.disconnect,
    commands.Drew: screens.drew,
    commands.DropScreen: screens.drop,
    commands.Buzz: buzzers.buzz,
    commands.LineUp: lobby.line_up,
    commands.Nickname: lobby.nickname,
    commands.SetAutoFlip: hosting.set_auto_flip,
    commands.Measure: presence.measure,
    commands.Heard: transit.hear,
    commands.Back: presence.back,
    commands.Flip: turns.flip,
    commands.Slap: slaps.slap,
    commands.Intend: intentions.intend,
    commands.Leave: leaving.leave,
    commands.Withdraw: leaving.withdraw,
    commands.Expel: leaving.expel,
    commands.Begin: phases.begin,
    commands.Delayed: phases.wait_longer,
    commands.Void: phases.void,
    commands.AddResults: phases.record,
    commands.Sit: lobby.sit,
    commands.Stand: lobby.stand,
    commands.Configure: lobby.configure,
    commands.AddBot: lobby.add_bot,
    commands.Remove: lobby.remove,
    commands.Start: lobby.start,
    commands.CancelStart: lobby.cancel_start,
    commands.Reopen: lobby.reopen,
    commands.React: lobby.react,
    commands.HandOver: hosting.hand_over,
    commands.Lock: hosting.lock,
    commands.ListTable: hosting.list_table,
    commands.ResetScores: seating.reset_scores,
    commands.CloseTable: lambda step, command: seating.close(step),
    commands.SetHandicap: handicaps.set_handicap,
    commands.SetLeastReaction: handicaps.set_least_reaction,
    commands.EvenUp: handicaps.even_up,
    commands.CallOff: hosting.call_off,
    commands.Pause: pausing.pause,
    commands.Erase: leaving.erase,
    commands.Tick: lambda step, command: None,
    commands.Resume: lambda step, command: None,
}


def apply(table: Table, command: commands.Command, now: int) -> tuple[Table, list[Event]]:
    """Carry out a command, then everything that is due, leaving `table` as it was.

    The new table's `deadline` says when to send a Tick. It equals the old table when nothing changed.
    Raises Refused for a command that cannot be carried out.
    """
    step = Step(table.draft(), now)
    if _follows_outage(table, command, now):
        seating.forgive_absence(step)
        if step.table.running:
            phases.resume(step, step.table.running)
    # The command goes first: a slap that is here before a late timer is still in its race.
    _ACTIONS[type(command)](step, command)
    step.table.deadline = _run_alarms(step)
    intentions.ask(step, table.running)
    return step.table, step.events


def abort(table: Table, now: int) -> tuple[Table, list[Event]]:
    """Close a table on which `apply` keeps failing, and void its match. It runs as little as it can."""
    step = Step(table.draft(), now)
    if step.table.running:
        phases.end(step, step.table.running, Ending(void="lost"))
    step.table.closed, step.table.deadline = True, None
    return step.table, step.events


def _follows_outage(table: Table, command: commands.Command, now: int) -> bool:
    if table.deadline is not None and now - table.deadline > timing.OUTAGE:
        return True
    countdown = table.running and table.running.countdown
    return isinstance(command, commands.Resume) and not (countdown and countdown.cause == "outage")


def _run_alarms(step: Step) -> int | None:
    """Run the alarms that are due, earliest first, and return the time of the next."""
    while not step.table.closed:
        seating.note_emptiness(step)
        step.table.roll_call = None
        alarm = min(_alarms(step), key=itemgetter(0), default=None)
        if alarm is None:
            break
        at, run = alarm
        if at > step.now:
            return at
        run()
    return None


def _alarms(step: Step) -> list[Alarm]:
    """It runs at least twice for each card, so it asks only the parts that could have an alarm."""
    table = step.table
    alarms: list[Alarm] = []
    if match := table.running:
        # Among alarms set for one moment the first here runs first, so a bot's slap is in before a verdict.
        if match.in_play and not screens.is_missing(table):
            if match.intentions:
                alarms += intentions.alarms(step, match)
            if not screens.unshown(table):
                if match.race:
                    alarms += slaps.alarms(step, match)
                if not match.pause_asked:
                    alarms += turns.alarms(step, match)
            alarms += leaving.alarms(step, match)
        alarms += pausing.alarms(step, match)
        alarms += leaving.abandonment(step, match)
        alarms += phases.alarms(step, match)
    if starting := table.starting:
        give_up = commands.CancelStart(starting.match, "unavailable")
        alarms.append((starting.at + timing.START_LIMIT, partial(lobby.cancel_start, step, give_up)))
    if table.screen:
        alarms += screens.alarms(step)
    alarms += hosting.alarms(step)
    alarms += seating.alarms(step)
    return alarms
