"""Everything that one process knows of live play."""

import asyncio
import logging
from contextlib import suppress

from games.live.audience import Audience, Viewer
from games.live.background import spawn
from games.live.cues import Prompter
from games.live.leases import Leases
from games.live.store.base import Store, StoreDown
from games.live.tables import Tables
from games.referee.commands import Tick

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1


class Hall:
    def __init__(self, store: Store, prompt: Prompter) -> None:
        self.store = store
        self.tables = Tables(store, prompt)
        self.leases = Leases(self.tables)
        self._audiences: dict[str, Audience] = {}

    async def open(self) -> None:
        await self.store.open()
        self._sweeper = spawn(self._keep_sweeping())

    async def close(self) -> None:
        self._sweeper.cancel()
        with suppress(asyncio.CancelledError):
            await self._sweeper
        await self.store.close()

    def enter(self, code: str, viewer: Viewer) -> Audience:
        if code not in self._audiences:
            self._audiences[code] = Audience(self.tables, code)
        self._audiences[code].viewers[viewer.socket] = viewer
        return self._audiences[code]

    def exit(self, code: str, viewer: Viewer) -> None:
        audience = self._audiences[code]
        del audience.viewers[viewer.socket]
        if not audience.viewers:
            self._audiences.pop(code).disband()

    async def _keep_sweeping(self) -> None:
        while True:
            try:
                await self.sweep()
            except StoreDown as error:
                logger.warning("%s", error)
            except Exception:
                logger.exception("The sweep of live tables failed")
            await asyncio.sleep(SWEEP_SECONDS)

    async def sweep(self) -> None:
        """Pick up the deadlines and leases that no process is looking after."""
        await self.store.set_clock()
        for code in await self.store.overdue(self.store.clock.now()):
            spawn(self.tables.apply(code, Tick()))
        await self.leases.sweep()
