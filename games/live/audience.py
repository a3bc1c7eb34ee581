"""The sockets that one process has at one table."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from games.live import codec
from games.live.background import spawn
from games.live.protocol import Close
from games.live.store.base import table_channel
from games.live.tables import Tables
from games.referee.commands import Command, Tick
from games.referee.table import Table

WATCHERS_AT_ONCE = 25


class Viewer(Protocol):
    socket: str

    async def show(self, table: Table | None, frames: Sequence[str]) -> None:
        """Bring the viewer up to this table, by these frames if they follow on. None: the table is gone."""

    async def hang_up(self, why: Close) -> None: ...


class Audience:
    """Passes the table's commits on to its viewers, and wakes the referee at the published deadline."""

    def __init__(self, tables: Tables, code: str, is_in_outage: Callable[[], bool]) -> None:
        self.viewers: dict[str, Viewer] = {}
        self.latest: Table | None = None
        self._tables = tables
        self._code = code
        self._is_in_outage = is_in_outage
        # Commands from this process go in order of arrival, and do not race each other for the commit.
        self._turn = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._for_watchers: deque[tuple[list[Viewer], Table | None, Sequence[str]]] = deque()
        tables.store.subscribe(table_channel(code), self._hear)

    def disband(self) -> None:
        self._tables.store.unsubscribe(table_channel(self._code), self._hear)
        if self._timer:
            self._timer.cancel()

    async def load(self) -> Table | None:
        table = await self._tables.get(self._code)
        return table and self._keep(table)

    async def apply(self, command: Command) -> Table:
        async with self._turn:
            return self._keep(await self._tables.apply(self._code, command, self.latest))

    def _keep(self, table: Table) -> Table:
        if self.latest is None or table.version > self.latest.version:
            self.latest = table
            self._set_timer()
        return self.latest

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.viewers and self.latest and self.latest.deadline is not None:
            wait = (self.latest.deadline - self._tables.store.clock.now()) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait, lambda: spawn(self._tick()))

    async def _tick(self) -> None:
        if self._is_in_outage():
            return  # the sweep takes over
        await self.apply(Tick())
        self._set_timer()  # a timer can fire a moment early, and then nothing has changed

    async def _hear(self, message: bytes | None) -> None:
        if message is None:
            spawn(self.reload())
        else:
            table, frames = codec.read_update(message)
            self._keep(table)
            await self._show(table, frames)

    async def reload(self) -> None:
        known = self.latest
        table = await self._tables.get(self._code)
        if table and known and table.version < known.version:
            # The store lost its last writes in a power cut, so everyone starts again from what it has.
            self.latest = None
            for viewer in tuple(self.viewers.values()):
                await viewer.hang_up(Close.TROUBLE)
        await self._show(table and self._keep(table), ())

    async def _show(self, table: Table | None, frames: Sequence[str]) -> None:
        seated = {seat.socket for seat in table.seats} if table else set()
        watchers = []
        for viewer in tuple(self.viewers.values()):
            if viewer.socket in seated:
                await viewer.show(table, frames)
            else:
                watchers.append(viewer)
        if watchers:
            self._for_watchers.append((watchers, table, frames))
            if len(self._for_watchers) == 1:
                spawn(self._show_watchers())

    async def _show_watchers(self) -> None:
        """A few at a time, so that a crowd never holds up a player."""
        while self._for_watchers:
            watchers, table, frames = self._for_watchers[0]
            try:
                for count, watcher in enumerate(watchers, 1):
                    await watcher.show(table, frames)
                    if count % WATCHERS_AT_ONCE == 0:
                        await asyncio.sleep(0)
            finally:
                self._for_watchers.popleft()
