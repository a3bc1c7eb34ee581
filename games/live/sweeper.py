"""Looks after the deadlines and leases that no timer is watching."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

from games.live import metrics
from games.live.background import spawn
from games.live.codec import NewerTable
from games.live.store.base import StoreDown
from games.live.store.clock import monotonic_ms
from games.live.tables import NoTable, Tables
from games.referee import timing
from games.referee.commands import Command, Disconnect, Resume, Tick

logger = logging.getLogger(__name__)

INTERVAL = 500  # ms, like all times here
_TIMERS_GRACE = 100  # a deadline this fresh is left to its timer
_END_OF_TIME = 2**52
_RENEWALS_AT_ONCE = 50
MOST_FAILURES = 3  # sweeps in a row, after which a table is given up


class Leases:
    """Presence as a lease, so that a seat is freed even if its socket's process dies."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._store = tables.store
        self._renewed: dict[str, int] = {}

    async def take(self, code: str, socket: str) -> None:
        """Call this before the socket takes a seat."""
        await self._store.renew({f"{code} {socket}": self._store.clock.now() + timing.LEASE})

    def renew(self, code: str, socket: str) -> None:
        """Queues a renewal, to be saved in a small batch or by the next sweep. Large ones delay moves."""
        self._renewed[f"{code} {socket}"] = self._store.clock.now() + timing.LEASE
        if len(self._renewed) == _RENEWALS_AT_ONCE:
            spawn(self.save())

    async def end(self, code: str, socket: str) -> None:
        self._renewed.pop(f"{code} {socket}", None)
        with suppress(NoTable):
            await self._tables.apply(code, Disconnect(socket))
        await self._store.release(f"{code} {socket}")

    async def save(self) -> None:
        renewed, self._renewed = self._renewed, {}
        await self._store.renew(renewed)

    async def end_lapsed(self) -> None:
        for lease in await self._store.lapsed(self._store.clock.now()):
            try:
                await self.end(*lease.split())
            except NewerTable:
                continue  # a process that has been upgraded ends it


class Sweeper:
    """Only a web process has one. If a worker moved games on, they would run while nobody could play."""

    def __init__(self, tables: Tables, leases: Leases) -> None:
        self._tables = tables
        self._leases = leases
        self._store = tables.store
        self._answered_at = 0
        self._steady_since = 0
        self._is_failing = False
        self._failures: Counter[str] = Counter()

    def is_in_outage(self) -> bool:
        """Whether the store has been out of reach for longer than `timing.OUTAGE`.

        No timer should fire meanwhile, or a turn could run out before its table has been resumed.
        """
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
            store.resync_listeners()  # it has been emptied
        elif now - served_at > timing.OUTAGE:
            for code in await store.overdue(_END_OF_TIME):
                spawn(self.wake(code, Resume()))
        else:
            for code in await store.overdue(now - _TIMERS_GRACE):
                spawn(self.wake(code, Tick()))
        if self.is_in_outage():
            self._steady_since = now
        self._answered_at = store.clock.now()
        await self._leases.save()
        # A lease could not have been renewed while the store was out of reach.
        if now - self._steady_since > timing.LEASE:
            await self._leases.end_lapsed()

    async def wake(self, code: str, command: Command) -> None:
        """A table that cannot even let time pass would never end, so it is voided.

        A player's command that fails counts for nothing here, or sending one would be a way out of a loss.
        """
        failures = self._failures.pop(code, 0) + 1
        try:
            await self._tables.apply(code, command)
        except (NoTable, StoreDown):
            raise
        except Exception:
            if failures < MOST_FAILURES:
                self._failures[code] = failures
                return
            logger.exception("Table %s keeps failing, so its match is void", code)
            await self._tables.abort(code)
