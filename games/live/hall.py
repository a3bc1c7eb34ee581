"""Everything that one process knows of live play."""

import asyncio
from contextlib import suppress

from games.live import door, metrics
from games.live.audience import Audience, Viewer
from games.live.background import spawn
from games.live.cues import Prompter
from games.live.leases import Leases
from games.live.prober import Prober
from games.live.store.base import Store, StoreDown
from games.live.sweeper import Sweeper
from games.live.tables import Tables

_CLOCK_INTERVAL = 1  # seconds


class Hall:
    def __init__(self, store: Store, prompt: Prompter) -> None:
        self.store = store
        self.tables = Tables(store, prompt)
        self.leases = Leases(self.tables)
        self.door = door.Door()
        self.prober = Prober()
        self._sweeper = Sweeper(self.tables, self.leases)
        self._audiences: dict[str, Audience] = {}

    async def open(self, *, serving: bool) -> None:
        """`serving` is for a process that takes sockets."""
        await self.store.open()
        if serving:
            self.store.subscribe(door.CHANNEL, self.door.hear)
            metrics.SOCKETS.set_function(self.door.__len__)
            metrics.TABLES.set_function(self._audiences.__len__)
        self._chore = spawn(self._sweeper.keep_sweeping() if serving else self._keep_time())

    async def close(self) -> None:
        self.prober.stop()
        self._chore.cancel()
        with suppress(asyncio.CancelledError):
            await self._chore
        await self.store.close()

    async def check_store(self) -> None:
        """Raises StoreDown if the store does not answer, or has lately refused to be written to."""
        await self.store.born()
        if self._sweeper.is_in_outage():
            raise StoreDown("The store cannot be written to.")

    def enter(self, code: str, viewer: Viewer) -> Audience:
        if code not in self._audiences:
            self._audiences[code] = Audience(self.tables, code, self._sweeper.is_in_outage)
        self._audiences[code].viewers[viewer.socket] = viewer
        return self._audiences[code]

    def exit(self, code: str, viewer: Viewer) -> None:
        audience = self._audiences[code]
        del audience.viewers[viewer.socket]
        if not audience.viewers:
            self._audiences.pop(code).disband()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_CLOCK_INTERVAL)
            with suppress(StoreDown):
                await self.store.set_clock()
