"""The one way that a live table changes: apply a command, commit by compare-and-swap, then publish."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from games.live import codec
from games.live.store.base import Commit, Store
from games.live.task_queue import Enqueue, Task, tasks_for
from games.referee import referee
from games.referee.commands import Command
from games.referee.events import CountingDown, Event, MatchEvent, Over
from games.referee.refusal import Refused
from games.referee.table import Table

logger = logging.getLogger(__name__)


class NoTable(Exception):
    """There is no table with that code, or it has closed."""


class Outcome(Struct):
    table: Table
    answers: list[Refused | None]  # for each command that was taken up


@dataclass(frozen=True)
class Tables:
    store: Store
    enqueue: Enqueue

    async def get(self, code: str) -> Table | None:
        state = await self.store.load(code)
        return None if state is None else codec.read_table(state)

    async def create(self, table: Table, command: Command) -> Table:
        """Store a new table with its first command applied. If the code is in use, apply it to that table."""
        return await self.apply(table.code, command, table)

    async def apply(self, code: str, command: Command, known: Table | None = None) -> Table:
        """Return the table once the command is saved. Raises Refused, NoTable or StoreDown."""
        outcome = await self.apply_all(code, (command,), known)
        if refusal := outcome.answers[0]:
            raise refusal
        return outcome.table

    async def apply_all(self, code: str, commands: Sequence[Command], known: Table | None) -> Outcome:
        """Save these commands in one commit, as far as one that ends a match. Raises NoTable or StoreDown.

        `known` is a recent copy, which saves a read. Whoever loses a race reloads and tries again.
        """
        before = known or await self.get(code)
        while before and not before.closed:
            table, now = before, self.store.clock.now()
            events: list[Event] = []
            answers: list[Refused | None] = []
            tasks: list[Task] = []
            for command in commands:
                try:
                    after, told = referee.apply(table, command, now)
                except Refused as refusal:
                    answers.append(refusal)
                    continue
                answers.append(None)
                tasks += tasks_for(table, after, told)
                events += told
                has_ended, table = table.running and not after.running, after
                if has_ended:
                    break  # a commit adds to one match's log, and the next command could clear it away
            if not events and table == before:
                return Outcome(before, answers)
            table.version += 1
            if await self.store.commit(_commit(table, events)):
                _log(table, events)
                for task in tasks:
                    self.enqueue(task)
                return Outcome(table, answers)
            before = await self.get(code)
        raise NoTable(code)

    async def abort(self, code: str) -> None:
        """Close a table that the referee cannot run. What was played of its match is kept as a void one."""
        while before := await self.get(code):
            table, events = referee.abort(before, self.store.clock.now())
            table.version += 1
            if await self.store.commit(_commit(table, events)):
                for task in tasks_for(before, table, events):
                    self.enqueue(task)


def _log(table: Table, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, CountingDown) and event.countdown.cause == "outage" and table.match:
            logger.warning("Match %s resumes after an outage", table.match.id)


def _commit(table: Table, events: Sequence[Event]) -> Commit:
    frames, log, is_finished = [], [], False
    for event in events:
        frames.append(frame := codec.write_frame(event))
        if isinstance(event, MatchEvent):
            log.append(frame.encode())
            is_finished |= isinstance(event, Over)
    state = codec.write_table(table)
    return Commit(
        code=table.code,
        version=table.version,
        state=None if table.closed else state,
        deadline=table.deadline,
        message=codec.write_update(table.version, state, frames),
        match=table.match.id if table.match else "",
        log=log,
        finished=is_finished,
    )
