"""The socket of one player, watcher or screen at a table."""

import asyncio
import logging
import math
from collections.abc import Sequence
from contextlib import suppress

from channels.db import database_sync_to_async
from django.conf import settings

from accounts.limits import missed_codes
from accounts.models import Token
from accounts.preferences import avatar_of
from games.bots.roster import on_duty
from games.live import runtime
from games.live.background import spawn
from games.live.codec import NewerTable
from games.live.feed import Feed
from games.live.stalls import STALLS, Mark
from games.live.store.clock import monotonic_ms
from games.live.tables import NoTable
from games.matches import sources
from games.outages import OUTAGES
from games.referee import commands, presence
from games.referee.refusal import Refused
from games.referee.table import Table
from games.referee.turns import CARDS_KEPT
from games.referee.view import view
from games.sockets import protocol
from games.sockets.commands import Sender, add_bot, command_for, slap, timed
from games.sockets.latency import ProbedConsumer
from games.sockets.protocol import Close

logger = logging.getLogger(__name__)


class TableConsumer(ProbedConsumer):
    token_scopes = frozenset(Token.Scope.values)
    times_slaps = True

    def __init__(self) -> None:
        super().__init__()
        self._feed: Feed | None = None
        self._shown: Table | None = None
        self._seated_at: float = 0  # the version from which the seat should name this socket
        self._has_lease = False
        self._sent: dict[int, Mark] = {}  # when each of the latest cards went out, by its number
        # How long after it was laid the latest card was sent, in ms.
        self._lateness = 0

    async def connect(self) -> None:
        self._code: str = self.scope["url_route"]["kwargs"]["code"]
        # A second screen must not take its owner's seat from the first.
        query = self.scope["query_string"].split(b"&")
        self._may_play = self.caller.scopes is None or Token.Scope.PLAY in self.caller.scopes
        self._player = (
            str(self.user.pk) if self.user and self._may_play and b"watch=true" not in query else None
        )
        self._is_program = bool(self.user and self.user.is_program)
        self._is_screen = b"screen=true" in query
        self._name = self.user.username if self.user else ""
        self._avatar = avatar_of(self.user) if self.user else ""
        try:
            await self._send_snapshot(await self._arrive())
            await self.start_probing()
        except Refused as refusal:
            await self.turn_away(refusal)
        except NoTable:
            await self.hang_up(Close.NO_TABLE)
        except OUTAGES as error:
            logger.info("Table %s could not be joined. %s", self._code, error)
            await self.hang_up(Close.TROUBLE)

    async def _arrive(self) -> Table:
        self._live = runtime.current()
        self._feed = feed = self._live.follow(self._code, self)
        table = await feed.load()
        if self._is_screen:
            account, self._player = self._player, None  # a seat of theirs is for another socket
            if table and account and table.screen_of(account):
                return await self._take_seat(feed, commands.ConnectScreen(self.socket, account))
            self._is_screen = False
        elif table and table.is_shared:
            self._player = None
        if table and self._player and table.seat_of(self._player):
            return await self._take_seat(
                feed, commands.Connect(self.socket, self._player, self._name, self._avatar, self._is_program)
            )
        if await asyncio.to_thread(missed_codes().is_used_up, self.caller.address):
            raise Refused("too_fast", "Your network address has tried too many unknown codes.")
        if table is None:
            await asyncio.to_thread(missed_codes().charge, self.caller.address)
        if table is None or not await self._is_admitted(table):
            raise NoTable(self._code)
        if len(feed.viewers.keys() - table.sockets()) > settings.MAX_WATCHERS:
            raise Refused("too_many_watchers", "This table has all the watchers that it can take.")
        return feed.latest or table

    async def _is_admitted(self, table: Table) -> bool:
        ask = database_sync_to_async(sources.admits, thread_sensitive=False)
        return not table.kept or bool(await ask(table, self.user.pk if self.user else None))

    def clean_up(self) -> None:
        if self._feed:
            self._live.unfollow(self._code, self)
        if self._has_lease:
            spawn(self._live.leases.end(self._code, self.socket))

    async def _take_seat(self, feed: Feed, command: commands.Command) -> Table:
        self._has_lease, self._seated_at = True, math.inf
        await self._live.leases.take(self._code, self.socket)
        table = await feed.apply(command)
        self._seated_at = table.version
        return table

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._feed:
            return
        try:
            request = protocol.read(text_data)
            if not isinstance(request, protocol.Pong):
                await self._carry_out(self._feed, request)
            elif await self.take_pong(request) and self._has_lease:
                self._report_round_trip(self._feed)
        except (Refused, NoTable, *OUTAGES) as fault:
            await self._answer(fault)

    async def _carry_out(self, feed: Feed, request: protocol.Request) -> None:
        """Moves are not waited for, so a slow store spoils no round trip and no timing of a slap."""
        acts_as = self.socket if self._may_play else self._remote_control(request)
        sender = Sender(
            acts_as, self._player, self._name, self.round_trip, self._avatar, self.trips, self._is_program
        )
        if isinstance(request, protocol.Slap):
            sent, now = self._sent.get(request.card), monotonic_ms()
            elapsed = round(now - sent.at) if sent else None
            feed.submit(slap(request, sender, elapsed, STALLS.lost(sent, now)), self._answer)
        elif isinstance(request, protocol.Buzz | protocol.Drew):
            now, is_screen = monotonic_ms(), isinstance(request, protocol.Drew)
            age = self.device_clock.age(request.time, now)
            stalled = self.lateness(feed.latest) if is_screen and feed.latest else STALLS.lost(None, now)
            feed.submit(timed(request, sender, self._live.store.clock.now(), age, stalled), self._answer)
        elif isinstance(request, protocol.Sync):
            if self._shown:
                await self._send_snapshot(self._shown)
        elif isinstance(request, protocol.AddBot):
            bots = await database_sync_to_async(on_duty, thread_sensitive=False)()
            feed.submit(add_bot(request, sender, bots), self._answer)
        elif isinstance(command := command_for(request, sender), commands.Sit):
            if feed.latest and not await self._is_admitted(feed.latest):
                raise Refused("locked", "This room is not open to you.")
            await self._take_seat(feed, command)
        else:
            feed.submit(command, self._answer)

    def _remote_control(self, request: protocol.Request) -> str:
        """A token that cannot play may still run its owner's table, from no seat."""
        assert self.user is not None
        runs_table = isinstance(request, protocol.HOST_REQUESTS) and Token.Scope.TABLES in (
            self.caller.scopes or ()
        )
        if not (runs_table or isinstance(request, protocol.Sync)):
            raise Refused(
                "forbidden", "Playing takes a program's token with `play`, and hosting one with `tables`."
            )
        return commands.remote_control(str(self.user.pk))

    async def _answer(self, fault: Exception | None) -> None:
        if isinstance(fault, Refused):
            await self.send_frame(protocol.Error(fault.code, fault.message))
        elif isinstance(fault, NoTable):
            await self.show(None, ())
        elif isinstance(fault, NewerTable):
            await self.restart()
        elif fault:
            await self.send_frame(protocol.Error("unavailable", "The server could not save that. Try again."))

    def lateness(self, table: Table) -> int:
        top, shown = table.match and table.match.top, self._shown and self._shown.match
        if not top:
            return 0
        if sent := self._sent.get(top.number):
            return self._lateness + STALLS.unsent(sent, monotonic_ms())
        is_unsent = shown and shown.game.laid < top.number
        return self._live.store.clock.now() - top.at if is_unsent else 0

    def _report_round_trip(self, feed: Feed) -> None:
        self._live.leases.renew(self._code, self.socket)
        trip = self.round_trip
        for seat in feed.latest.seats if trip and feed.latest else ():
            if seat.socket == self.socket and (
                seat.heard_until is None or presence.has_moved(seat.round_trip, trip)
            ):
                feed.submit(commands.Measure(self.socket, trip, answers_roll_calls=True))
                return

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
            elif table.kept and self._begins_to_watch(shown, table):
                spawn(self._leave_unless_admitted(table))

    def _begins_to_watch(self, shown: Table, table: Table) -> bool:
        """They have lost their seat, or have none as a game is dealt."""
        is_new_game = bool(table.running and not shown.running)
        return not table.seat_of(self._player) and (is_new_game or bool(shown.seat_of(self._player)))

    async def _leave_unless_admitted(self, table: Table) -> None:
        with suppress(*OUTAGES):
            if not await self._is_admitted(table):
                await self.hang_up(Close.NO_TABLE)

    async def restart(self) -> None:
        await self.hang_up(Close.TROUBLE)

    def _note_card(self, shown: Table, table: Table) -> None:
        if not (shown.match and table.match and shown.match.id == table.match.id):
            self._sent.clear()
        elif (laid := table.match.game.laid) > shown.match.game.laid:
            self._sent[laid] = STALLS.mark(monotonic_ms())
            while (oldest := next(iter(self._sent))) <= laid - CARDS_KEPT:
                del self._sent[oldest]
            top = table.match.top
            self._lateness = max(self._live.store.clock.now() - top.at, 0) if top else 0

    async def _send_snapshot(self, table: Table) -> None:
        if table is not self._shown:
            self._sent.clear()
        self._shown = table
        now = self._live.store.clock.now()
        await self.send_frame(protocol.Snapshot(protocol.VERSION, now, self._player, view(table)))

    def _why_out_of_place(self, table: Table) -> Close | None:
        """A socket is closed when its table has gone, or when its seat or screen no longer names it."""
        if table.closed:
            return Close.NO_TABLE
        place = table.screen if self._is_screen else table.seat_of(self._player)
        if place is None or place.socket == self.socket or table.version < self._seated_at:
            return None
        return Close.REPLACED if place.socket else Close.SILENT
