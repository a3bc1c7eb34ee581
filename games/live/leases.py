"""Presence as a lease, so that a seat is freed even if its socket's process dies."""

from contextlib import suppress

from games.live.background import spawn
from games.live.tables import NoTable, Tables
from games.referee import timing
from games.referee.commands import Disconnect

_AT_ONCE = 50


class Leases:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._store = tables.store
        self._renewed: dict[str, int] = {}

    async def take(self, code: str, socket: str) -> None:
        """Call this before the socket takes a seat."""
        await self._store.renew({f"{code} {socket}": self._store.clock.now() + timing.LEASE})

    def renew(self, code: str, socket: str) -> None:
        """It is written with a few others, or else by the next sweep. A large batch would hold up moves."""
        self._renewed[f"{code} {socket}"] = self._store.clock.now() + timing.LEASE
        if len(self._renewed) == _AT_ONCE:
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
            await self.end(*lease.split())
