"""The Celery tasks that a commit calls for."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from games.live import protocol
from games.referee.events import CardLaid, Event, Over
from games.referee.table import Table
from games.referee.view import view


class Cue(NamedTuple):
    """A task by name, since the packages that define them build on this one."""

    task: str
    args: tuple[str | bool, ...]


Prompter = Callable[[Cue], None]


def cues(before: Table, table: Table, events: Sequence[Event]) -> Iterator[Cue]:
    kinds = set(map(type, events))
    if table.starting and table.starting != before.starting:
        yield Cue("games.live.tasks.deal", (table.code, table.starting.match))
    if table.match and Over in kinds:
        yield Cue("games.replays.tasks.record", (table.match.id,))
    elif table.running and before.running and table.running.bots_asked > before.running.bots_asked:
        yield Cue("games.bots.tasks.react", (protocol.write(view(table)), CardLaid in kinds))
