"""Looks after the deadlines and leases that no timer is watching."""

import asyncio
import logging

from games.live import metrics
from games.live.background import spawn
from games.live.leases import Leases
from games.live.store.base import StoreDown
from games.live.store.clock import monotonic_ms
from games.live.tables import Tables
from games.referee import timing
from games.referee.commands import Resume, Tick

logger = logging.getLogger(__name__)

INTERVAL = 500  # ms, like all times here
_TIMERS_GRACE = 100  # a deadline this fresh is left to its timer
_END_OF_TIME = 2**52


class Sweeper:
    """Only a web process has one. If a worker moved games on, they would run while nobody could play."""

    def __init__(self, tables: Tables, leases: Leases) -> None:
        self._tables = tables
        self._leases = leases
        self._store = tables.store
        self._answered_at = 0
        self._steady_since = 0
        self._is_failing = False

    def is_in_outage(self) -> bool:
        """No timer should fire meanwhile, or a turn could run out before the table has heard of it."""
        return self._store.clock.now() - self._answered_at > timing.OUTAGE

    async def keep_sweeping(self) -> None:
        while True:
            try:
                await self.sweep()
                self._is_failing = False
            except StoreDown as error:
                if not self._is_failing:
                    logger.error("Games are paused. %s", error)
                self._is_failing = True
            except Exception:
                logger.exception("The sweep of live tables failed")
            due = monotonic_ms() + INTERVAL
            await asyncio.sleep(INTERVAL / 1000)
            metrics.LOOP_LAG.observe(max(monotonic_ms() - due, 0) / 1000)

    async def sweep(self) -> None:
        store = self._store
        await store.set_clock()
        now = store.clock.now()
        served_at = await store.check_in(now)
        if served_at is None:
            store.doubt()  # it has been emptied
        elif now - served_at > timing.OUTAGE:
            for code in await store.overdue(_END_OF_TIME):
                spawn(self._tables.apply(code, Resume()))
        else:
            for code in await store.overdue(now - _TIMERS_GRACE):
                spawn(self._tables.apply(code, Tick()))
        if self.is_in_outage():
            self._steady_since = now
        self._answered_at = store.clock.now()
        await self._leases.save()
        # A lease could not have been renewed while the store was out of reach.
        if now - self._steady_since > timing.LEASE:
            await self._leases.end_lapsed()
