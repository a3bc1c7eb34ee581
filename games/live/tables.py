"""The one way that a live table changes: apply a command, commit, and only then tell."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from games.live import codec, protocol
from games.live.cues import Prompter, cues
from games.live.store.base import Commit, Store
from games.referee import referee
from games.referee.commands import Command
from games.referee.events import CountingDown, Event, MatchEvent, Over
from games.referee.table import Table

logger = logging.getLogger(__name__)


class NoTable(Exception):
    """There is no table with that code, or it has closed."""


@dataclass(frozen=True)
class Tables:
    store: Store
    prompt: Prompter

    async def get(self, code: str) -> Table | None:
        state = await self.store.load(code)
        return None if state is None else codec.read_table(state)

    async def create(self, table: Table, command: Command) -> Table:
        """Store a new table with its first command applied. If the code is in use, apply it to that table."""
        return await self.apply(table.code, command, table)

    async def apply(self, code: str, command: Command, known: Table | None = None) -> Table:
        """Return the table once the command is saved. Raises Refused, NoTable or StoreDown.

        `known` is a recent copy, which saves a read. Whoever loses a race reloads and tries again.
        """
        before = known or await self.get(code)
        while before and not before.closed:
            table, events = referee.apply(before, command, self.store.clock.now())
            if table == before:
                return before
            table.version += 1
            if await self.store.commit(_commit(table, events)):
                _log(table, events)
                for cue in cues(before, table, events):
                    self.prompt(cue)
                return table
            before = await self.get(code)
        raise NoTable(code)


def _log(table: Table, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, CountingDown) and event.countdown.cause == "outage" and table.match:
            logger.warning("Match %s resumes after an outage", table.match.id)


def _commit(table: Table, events: Sequence[Event]) -> Commit:
    state = codec.write_table(table)
    frames = list(map(protocol.write, events))
    return Commit(
        code=table.code,
        version=table.version,
        state=None if table.closed else state,
        deadline=table.deadline,
        message=codec.write_update(state, frames),
        match=table.match.id if table.match else "",
        log=[
            frame.encode()
            for frame, event in zip(frames, events, strict=True)
            if isinstance(event, MatchEvent)
        ],
        finished=any(isinstance(event, Over) for event in events),
    )
