"""The socket of one player or watcher at a table."""

import logging
from collections import deque
from collections.abc import Mapping, Sequence

from games.live import protocol, runtime, translation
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
    def __init__(self, bots: Mapping[str, translation.BotProfile]) -> None:
        super().__init__()
        self._bots = bots
        self._audience: Audience | None = None
        self._shown: Table | None = None
        self._seated_at: int | None = None  # the version from which the seat should name this socket
        self._has_lease = False
        self._sent: deque[tuple[int, float]] = deque(maxlen=CARDS_KEPT)  # a card's number, and when

    async def connect(self) -> None:
        self._code: str = self.scope["url_route"]["kwargs"]["code"]
        self._player = str(self.user.pk) if self.user else None
        self._name = self.user.username if self.user else ""
        await self.accept()
        try:
            self._hall = runtime.current_hall()
            self._audience = audience = self._hall.enter(self._code, self)
            table = await audience.load()
            if table and self._player and table.seat_of(self._player):
                table = await self._take_seat(
                    audience, commands.Connect(self.socket, self._player, self._name)
                )
            if table is None:
                raise NoTable(self._code)
            await self._send_snapshot(table)
            await self.probe()
        except NoTable:
            await self.hang_up(Close.NO_TABLE)
        except StoreDown as error:
            logger.warning("%s", error)
            await self.hang_up(Close.TROUBLE)

    def clean_up(self) -> None:
        if self._audience:
            self._hall.exit(self._code, self)
        if self._has_lease:
            spawn(self._hall.leases.end(self._code, self.socket))

    async def _take_seat(self, audience: Audience, command: commands.Connect | commands.Sit) -> Table:
        self._has_lease = True
        await self._hall.leases.take(self._code, self.socket)
        table = await audience.apply(command)
        self._seated_at = table.version
        return table

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed or not self._audience:
            return
        try:
            await self._answer(self._audience, protocol.read(text_data))
        except Refused as refusal:
            await self.send_frame(protocol.Error(refusal.code, refusal.message))
        except NoTable:
            await self.hang_up(Close.NO_TABLE)
        except StoreDown as error:
            logger.warning("%s", error)
            await self.send_frame(protocol.Error("unavailable", "The server could not save that. Try again."))

    async def _answer(self, audience: Audience, request: protocol.Request) -> None:
        sender = translation.Sender(self.socket, self._player, self._name, self.round_trip)
        match request:
            case protocol.Slap():
                await audience.apply(translation.slap(request, sender, self._elapsed(request.card)))
            case protocol.Pong():
                if await self.take_pong(request) and self._has_lease:
                    await self._report_round_trip(audience)
            case protocol.Sync():
                if self._shown:
                    await self._send_snapshot(self._shown)
            case _:
                command = translation.command(request, sender, self._bots)
                if isinstance(command, commands.Sit):
                    await self._take_seat(audience, command)
                else:
                    await audience.apply(command)

    def _elapsed(self, card: int) -> int | None:
        return next((round(monotonic_ms() - at) for number, at in self._sent if number == card), None)

    async def _report_round_trip(self, audience: Audience) -> None:
        self._hall.leases.renew(self._code, self.socket)
        seat = audience.latest and audience.latest.seat_of(self._player)
        if seat and presence.has_moved(seat.round_trip, self.round_trip):
            await audience.apply(commands.Measure(self.socket, self.round_trip))

    async def show(self, table: Table | None, frames: Sequence[str]) -> None:
        shown = self._shown
        if table is None:
            await self.hang_up(Close.NO_TABLE)
        elif shown and table.version > shown.version:
            if table.seq - len(frames) == shown.seq:
                self._note_card(shown, table)
                self._shown = table
                for frame in frames:
                    await self.send_text(frame)
            else:
                await self._send_snapshot(table)
            await self._check_place(table)

    def _note_card(self, shown: Table, table: Table) -> None:
        if not (shown.match and table.match and shown.match.id == table.match.id):
            self._sent.clear()
        elif table.match.game.laid > shown.match.game.laid:
            self._sent.append((table.match.game.laid, monotonic_ms()))

    async def _send_snapshot(self, table: Table) -> None:
        if table is not self._shown:
            self._sent.clear()
        self._shown = table
        now = self._hall.store.clock.now()
        await self.send_frame(protocol.Snapshot(protocol.VERSION, now, self._player, view(table)))

    async def _check_place(self, table: Table) -> None:
        """Close a socket whose table has gone, or whose seat no longer names it."""
        seat = table.seat_of(self._player)
        if table.closed:
            await self.hang_up(Close.NO_TABLE)
        elif seat and seat.socket != self.socket and table.version >= (self._seated_at or 0):
            await self.hang_up(Close.REPLACED if seat.socket else Close.SILENT)
