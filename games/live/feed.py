"""One table's feed in one process: commands go in from its sockets, and commits fan out to them."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from games.live import codec, metrics, stalls
from games.live.background import spawn
from games.live.store.base import StoreDown, table_channel
from games.live.store.clock import monotonic_ms
from games.live.tables import NoTable, Tables
from games.referee import transit
from games.referee.commands import Command, Heard, Tick
from games.referee.table import Table

logger = logging.getLogger(__name__)

WATCHERS_AT_ONCE = 25
# Commits that may wait for the watchers. Past it the oldest is dropped, and they catch up by a snapshot.
LONGEST_BACKLOG = 64

# A callback that gets the error if a command failed, or None once it is saved. It must not block.
Answer = Callable[[Exception | None], Awaitable[None]]


class Viewer(Protocol):
    socket: str

    async def show(self, table: Table | None, frames: Sequence[str]) -> None:
        """Bring the viewer up to this table, by these frames if they follow on. None: the table is gone."""

    async def restart(self) -> None:
        """Make the viewer connect again, and begin from a snapshot."""

    def lateness(self, table: Table) -> int:
        """How long after the top card was laid it left for this viewer, in ms."""


class Feed:
    """Passes the table's commits on to its viewers, and wakes the referee at the published deadline."""

    def __init__(self, tables: Tables, code: str, is_in_outage: Callable[[], bool]) -> None:
        self.viewers: dict[str, Viewer] = {}
        self.latest: Table | None = None
        self._tables = tables
        self._code = code
        self._is_in_outage = is_in_outage
        self._asked: list[tuple[Command, Answer | None, float]] = []
        self._is_committing = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._answered: int | None = None  # the last roll call
        self._backlog: deque[tuple[list[Viewer], Table | None, Sequence[str]]] = deque(maxlen=LONGEST_BACKLOG)
        self._is_showing = False
        tables.store.subscribe(table_channel(code), self._hear)

    def close(self) -> None:
        self._tables.store.unsubscribe(table_channel(self._code), self._hear)
        if self._timer:
            self._timer.cancel()

    async def load(self) -> Table | None:
        table = await self._tables.get(self._code)
        return table and self._keep(table)

    def submit(self, command: Command, answer: Answer | None = None) -> None:
        """This process's commands go in order of arrival. Those that wait for one commit share the next."""
        self._asked.append((command, answer, monotonic_ms()))
        if not self._is_committing:
            self._is_committing = True
            spawn(self._commit())

    async def apply(self, command: Command) -> Table:
        """Submit, and wait. Raises what an answer would be told."""
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()

        async def answer(fault: Exception | None) -> None:
            done.set_result(fault)

        self.submit(command, answer)
        if fault := await asyncio.shield(done):
            raise fault
        assert self.latest is not None
        return self.latest

    async def _commit(self) -> None:
        try:
            while self._asked:
                faults = await self._apply([command for command, _, _ in self._asked])
                asked, self._asked = self._asked[: len(faults)], self._asked[len(faults) :]
                for (_, answer, arrived), fault in zip(asked, faults, strict=True):
                    metrics.MOVE_LATENCY.observe((monotonic_ms() - arrived) / 1000)
                    try:
                        if answer:
                            await answer(fault)
                    except Exception:
                        logger.exception("A socket at table %s could not be answered", self._code)
        finally:
            self._is_committing = False

    async def _apply(self, commands: list[Command]) -> Sequence[Exception | None]:
        try:
            outcome = await self._tables.apply_all(self._code, commands, self.latest)
        except (NoTable, StoreDown) as fault:
            return [fault] * len(commands)
        except Exception as fault:
            match = self.latest.match if self.latest else None
            logger.exception("A move failed in match %s", match and match.id)
            return [fault] * len(commands)
        self._keep(outcome.table)
        return outcome.answers

    def _keep(self, table: Table) -> Table:
        if self.latest is None or table.version > self.latest.version:
            self.latest = table
        self._set_timer(self._next_wake(self.latest))
        return self.latest

    def _called(self, table: Table) -> tuple[tuple[str, ...], int]:
        """The sockets here that a roll call is waiting for, and how late the card left for them."""
        waited_for = transit.unheard(table) if table.roll_call != self._answered else ()
        own = tuple(socket for socket in waited_for if socket in self.viewers)
        return own, max((self.viewers[socket].lateness(table) for socket in own), default=0)

    def _next_wake(self, table: Table) -> int | None:
        if table.roll_call and table.deadline:
            sockets, lateness = self._called(table)
            if sockets:
                return min(table.roll_call + lateness, table.deadline)
        return table.deadline

    def _set_timer(self, deadline: int | None) -> None:
        """Most moves put the deadline off, and then the timer that is running will do."""
        now = self._tables.store.clock.now()
        # A timer whose time has passed may be far from firing: the clock jumps when a machine wakes.
        if deadline is None or not self.viewers or (self._timer and now <= self._timer_at <= deadline):
            return
        if self._timer:
            self._timer.cancel()
        wait = max(deadline - now, 1) / 1000
        self._timer, self._timer_at = asyncio.get_running_loop().call_later(wait, self._wake), deadline

    def _wake(self) -> None:
        self._timer, deadline = None, self._next_wake(self.latest) if self.latest else None
        now = self._tables.store.clock.now()
        if self.latest is None or deadline is None or deadline > now:
            self._set_timer(deadline)
        elif not self._is_in_outage():  # the sweep takes over
            sockets, lateness = self._called(self.latest)
            if sockets and self.latest.roll_call and now >= self.latest.roll_call:
                self._answered = self.latest.roll_call if now - lateness >= self.latest.roll_call else None
                spawn(self._answer_roll_call(Heard(sockets, now - lateness)))
            else:
                self.submit(Tick())

    async def _answer_roll_call(self, answer: Heard) -> None:
        await stalls.read_what_waits()
        self.submit(answer)

    async def _hear(self, message: bytes | None) -> None:
        if message is None:
            spawn(self.reload())
            return
        update = codec.read_update(message)
        if self._is_committing and self.latest and update.version > self.latest.version:
            await asyncio.sleep(0)  # it is probably our own commit, whose answer came with it
        is_known = self.latest and self.latest.version == update.version
        try:
            table = self.latest if self.latest and is_known else codec.read_table(update.state)
        except codec.NewerTable:
            await self._restart_viewers()  # until they reach a process that has been upgraded
            return
        self._keep(table)
        await self._show(table, update.frames)

    async def reload(self) -> None:
        known = self.latest
        table = await self._tables.get(self._code)
        if table and known and table.version < known.version:
            # The store lost its last writes in a power cut, so everyone starts again from what it has.
            await self._restart_viewers()
        await self._show(table and self._keep(table), ())

    async def _restart_viewers(self) -> None:
        self.latest = None
        for viewer in tuple(self.viewers.values()):
            await viewer.restart()

    async def _show(self, table: Table | None, frames: Sequence[str]) -> None:
        seated = [self.viewers[each] for each in table.sockets() if each in self.viewers] if table else []
        await self._show_to(seated, table, frames)
        if len(self.viewers) > len(seated):
            watchers = [viewer for viewer in self.viewers.values() if viewer not in seated]
            self._backlog.append((watchers, table, frames))
            if not self._is_showing:
                self._is_showing = True
                spawn(self._show_watchers())

    async def _show_watchers(self) -> None:
        """A few at a time, so that a crowd never holds up a player."""
        try:
            while self._backlog:
                watchers, table, frames = self._backlog.popleft()
                for first in range(0, len(watchers), WATCHERS_AT_ONCE):
                    if first:
                        await asyncio.sleep(0)
                    await self._show_to(watchers[first : first + WATCHERS_AT_ONCE], table, frames)
        finally:
            self._is_showing = False

    async def _show_to(self, viewers: list[Viewer], table: Table | None, frames: Sequence[str]) -> None:
        """If sending to one viewer fails, only that one is made to reconnect."""
        for viewer in viewers:
            try:
                await viewer.show(table, frames)
            except Exception:
                logger.exception("A socket at table %s could not be sent its frames", self._code)
                spawn(viewer.restart())
