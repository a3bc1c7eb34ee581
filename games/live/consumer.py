"""The socket of one player or watcher at a table."""

import asyncio
import logging
import math
from collections.abc import Callable, Mapping, Sequence

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError
from redis import RedisError

from games.live import guessing, protocol, runtime, translation
from games.live.audience import Audience
from games.live.background import spawn
from games.live.probed import ProbedConsumer
from games.live.protocol import Close
from games.live.store.base import StoreDown
from games.live.store.clock import monotonic_ms
from games.live.tables import NoTable
from games.referee import commands, presence
from games.referee.refusal import Refused
from games.referee.table import Table
from games.referee.turns import CARDS_KEPT
from games.referee.view import view

logger = logging.getLogger(__name__)


class TableConsumer(ProbedConsumer):
    def __init__(self, bots: Callable[[], Mapping[str, translation.BotProfile | None]]) -> None:
        """`bots` may use the database. It gives None for a bot that is switched off."""
        super().__init__()
        self._bots = bots
        self._audience: Audience | None = None
        self._shown: Table | None = None
        self._seated_at: float = 0  # the version from which the seat should name this socket
        self._has_lease = False
        self._sent: list[tuple[int, float]] = []  # the latest cards' numbers, and when each went out

    async def connect(self) -> None:
        self._code: str = self.scope["url_route"]["kwargs"]["code"]
        self._player = str(self.user.pk) if self.user else None
        self._name = self.user.username if self.user else ""
        await self.accept()
        if self.user and self.user.is_banned:
            await self.turn_away(Refused("banned", "Your account is banned."), Close.SIGNED_OUT)
            return
        try:
            await self._send_snapshot(await self._arrive())
            await self.start_probing()
        except Refused as refusal:
            await self.turn_away(refusal)
        except NoTable:
            await self.hang_up(Close.NO_TABLE)
        except (StoreDown, RedisError) as error:
            logger.info("Table %s could not be joined. %s", self._code, error)
            await self.hang_up(Close.TROUBLE)

    async def _arrive(self) -> Table:
        self._hall = runtime.current_hall()
        self._audience = audience = self._hall.enter(self._code, self)
        table = await audience.load()
        if table and self._player and table.seat_of(self._player):
            return await self._take_seat(audience, commands.Connect(self.socket, self._player, self._name))
        if await asyncio.to_thread(guessing.is_throttled, self.caller.address):
            raise Refused("too_fast", "Your network address has tried too many unknown codes.")
        if table is None:
            await asyncio.to_thread(guessing.note_miss, self.caller.address)
            raise NoTable(self._code)
        if len(audience.viewers.keys() - {seat.socket for seat in table.seats}) > settings.MAX_WATCHERS:
            raise Refused("too_many_watchers", "This table has all the watchers that it can take.")
        return audience.latest or table

    def clean_up(self) -> None:
        if self._audience:
            self._hall.exit(self._code, self)
        if self._has_lease:
            spawn(self._hall.leases.end(self._code, self.socket))

    async def _take_seat(self, audience: Audience, command: commands.Connect | commands.Sit) -> Table:
        self._has_lease, self._seated_at = True, math.inf
        await self._hall.leases.take(self._code, self.socket)
        table = await audience.apply(command)
        self._seated_at = table.version
        return table

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed or not self._audience:
            return
        try:
            await self._carry_out(self._audience, protocol.read(text_data))
        except (Refused, NoTable, StoreDown, DatabaseError) as fault:
            await self._answer(fault)

    async def _carry_out(self, audience: Audience, request: protocol.Request) -> None:
        """Moves are not waited for, so a slow store spoils no round trip and no timing of a slap."""
        if isinstance(request, protocol.Pong):
            if await self.take_pong(request) and self._has_lease:
                self._report_round_trip(audience)
            return
        sender = translation.Sender(self.socket, self._player, self._name, self.round_trip)
        if isinstance(request, protocol.Slap):
            audience.submit(translation.slap(request, sender, self._elapsed(request.card)), self._answer)
        elif isinstance(request, protocol.Sync):
            if self._shown:
                await self._send_snapshot(self._shown)
        elif isinstance(request, protocol.AddBot):
            bots = await database_sync_to_async(self._bots, thread_sensitive=False)()
            audience.submit(translation.add_bot(request, sender, bots), self._answer)
        elif isinstance(command := translation.command(request, sender), commands.Sit):
            await self._take_seat(audience, command)
        else:
            audience.submit(command, self._answer)

    async def _answer(self, fault: Exception | None) -> None:
        if isinstance(fault, Refused):
            await self.send_frame(protocol.Error(fault.code, fault.message))
        elif isinstance(fault, NoTable):
            await self.show(None, ())
        elif fault:
            await self.send_frame(protocol.Error("unavailable", "The server could not save that. Try again."))

    def _elapsed(self, card: int) -> int | None:
        return next((round(monotonic_ms() - at) for number, at in self._sent if number == card), None)

    def _report_round_trip(self, audience: Audience) -> None:
        self._hall.leases.renew(self._code, self.socket)
        seat = audience.latest and audience.latest.seat_of(self._player)
        if seat and presence.has_moved(seat.round_trip, self.round_trip):
            audience.submit(commands.Measure(self.socket, self.round_trip))

    async def show(self, table: Table | None, frames: Sequence[str]) -> None:
        shown = self._shown
        if table is None:
            if shown:
                await self.hang_up(Close.GAME_LOST if shown.running else Close.NO_TABLE)
        elif shown and table.version > shown.version:
            if table.seq - len(frames) == shown.seq:
                self._note_card(shown, table)
                self._shown = table
                for frame in frames:
                    await self.send_text(frame)
            else:
                await self._send_snapshot(table)
            if why := self._why_out_of_place(table):
                await self.hang_up(why)

    def _note_card(self, shown: Table, table: Table) -> None:
        if not (shown.match and table.match and shown.match.id == table.match.id):
            self._sent.clear()
        elif table.match.game.laid > shown.match.game.laid:
            self._sent = [*self._sent[1 - CARDS_KEPT :], (table.match.game.laid, monotonic_ms())]

    async def _send_snapshot(self, table: Table) -> None:
        if table is not self._shown:
            self._sent.clear()
        self._shown = table
        now = self._hall.store.clock.now()
        await self.send_frame(protocol.Snapshot(protocol.VERSION, now, self._player, view(table)))

    def _why_out_of_place(self, table: Table) -> Close | None:
        """A socket is closed when its table has gone, or when its seat no longer names it."""
        if table.closed:
            return Close.NO_TABLE
        for seat in table.seats:
            if seat.player == self._player and not seat.gone:
                if seat.socket == self.socket or table.version < self._seated_at:
                    return None
                return Close.REPLACED if seat.socket else Close.SILENT
        return None
