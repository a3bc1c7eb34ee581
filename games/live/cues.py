"""The Celery tasks that a commit calls for."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from games.live import protocol
from games.referee.events import CardLaid, Event, Go, Over, PileTaken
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
    match = table.match
    if match and Over in kinds:
        yield Cue("games.replays.tasks.record", (match.id,))
    elif match and match.in_play and any(seat.bot for seat in table.seats[: match.size]):
        turn = match.game.turn
        turn_began = bool(kinds & {Go, PileTaken}) or (before.match and before.match.game.turn != turn)
        if CardLaid in kinds or (turn_began and turn is not None and table.seats[turn].bot):
            yield Cue("games.bots.tasks.react", (protocol.write(view(table)), CardLaid in kinds))
