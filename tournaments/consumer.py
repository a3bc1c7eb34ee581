"""The socket that keeps a tournament's page up to date. A process reads each board only once."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final
from urllib.parse import parse_qs

import msgspec
from channels.db import database_sync_to_async
from msgspec import Raw, Struct

from accounts.models import Token
from games.live import runtime
from games.live.background import spawn
from games.outages import OUTAGES, first_line
from games.referee.refusal import Refused
from games.sockets import protocol
from games.sockets.latency import ProbedConsumer, ProbeTimer
from games.sockets.limits import IDLE_SOCKETS
from games.sockets.protocol import Close
from tournaments import board
from tournaments.board import PAGE, Board, Row, Summary

logger = logging.getLogger(__name__)

PROBE_INTERVAL: Final = 10_000  # ms
_SLICE: Final = 20  # sockets written to before the games on this process get a turn

_read = database_sync_to_async(board.read, thread_sensitive=False, executor=ThreadPoolExecutor(1, "boards"))
_pongs: msgspec.json.Decoder[protocol.Pong] = msgspec.json.Decoder(protocol.Pong)


class Frame(Struct, tag="tournament"):
    at: int  # when it was read, in ms since the epoch
    now: int
    summary: Summary
    me: Row | None
    page: int
    standings: Raw
    shared: Raw


class Frames:
    """Cuts a board down for each viewer. Page 0 has only the summary and the viewer's own row."""

    def __init__(self, whole: Board) -> None:
        self.board = whole
        self._rows = {row.id: row for row in (*whole.standings, *whole.unplaced)}
        self._shared = Raw(msgspec.json.encode(whole.shared))
        self._pages = {0: Raw(b"[]")}

    def for_viewer(self, user_id: int | None, page: int) -> Frame:
        whole = self.board
        page = min(page, max(len(whole.standings) - 1, 0) // PAGE + 1)
        if page not in self._pages:
            self._pages[page] = Raw(msgspec.json.encode(whole.standings[(page - 1) * PAGE : page * PAGE]))
        me = self._rows.get(whole.entrants.get(user_id or 0, 0))
        shared = self._shared if page else Raw(b"null")
        return Frame(whole.at, round(time.time() * 1000), whole.summary, me, page, self._pages[page], shared)


def page_number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 4 else 1


class Audience:
    def __init__(self, tournament_id: str) -> None:
        self.id = tournament_id
        self.sockets: set[TournamentConsumer] = set()
        self.frames: Frames | None = None
        self._is_stale = self._is_new = False
        self._task: asyncio.Task[None] | None = None

    async def hear(self, message: bytes | None) -> None:
        """With no message, the subscription is new and may have missed some."""
        if message:
            self._take(board.decode(message))
        else:
            self._is_stale = True
        if self._task is None or self._task.done():
            self._task = spawn(self._tell())

    def _take(self, whole: Board) -> None:
        if self.frames is None or whole.at >= self.frames.board.at:
            self.frames, self._is_new = Frames(whole), True

    async def _tell(self) -> None:
        while self.sockets and (self._is_stale or self._is_new):
            if self._is_stale:
                await self._read_again()
            self._is_new = False
            for number, socket in enumerate(tuple(self.sockets), 1):
                await socket.show()
                if number % _SLICE == 0:
                    await asyncio.sleep(0)

    async def _read_again(self) -> None:
        self._is_stale, why = False, Close.NO_TABLE
        try:
            if whole := await _read(self.id):
                return self._take(whole)
        except OUTAGES as error:
            logger.info("Tournament %s could not be read: %s", self.id, first_line(error))
            why = Close.TROUBLE
        self.close()
        for socket in tuple(self.sockets):
            await socket.hang_up(why)
        return None

    def close(self) -> None:
        if _audiences.get(self.id) is self:
            del _audiences[self.id]
            with suppress(*OUTAGES):  # the process is stopping
                runtime.current().store.unsubscribe(board.channel(self.id), self.hear)


_audiences: dict[str, Audience] = {}


class TournamentConsumer(ProbedConsumer):
    counted_in = IDLE_SOCKETS
    token_scopes = frozenset(Token.Scope.values)
    auth_threads = ThreadPoolExecutor(1, "tournament-socket-auth")
    timer = ProbeTimer(PROBE_INTERVAL)
    opening_probes = 1
    _audience: Audience | None = None

    async def connect(self) -> None:
        tournament_id = self.scope["url_route"]["kwargs"]["id"]
        asked = parse_qs(self.scope["query_string"].decode("latin-1"))
        self._page = page_number(asked.get("page", [""])[0])
        if (audience := _audiences.get(tournament_id)) is None:
            audience = _audiences[tournament_id] = Audience(tournament_id)
            runtime.current().store.subscribe(board.channel(tournament_id), audience.hear)
        self._audience = audience
        audience.sockets.add(self)
        await self.show()
        await self.start_probing()

    def clean_up(self) -> None:
        if self._audience:
            self._audience.sockets.discard(self)
            if not self._audience.sockets:
                self._audience.close()

    async def show(self) -> None:
        if frames := self._audience and self._audience.frames:
            await self.send_frame(frames.for_viewer(self.user.pk if self.user else None, self._page))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self.take_pong(protocol.decode(text_data, _pongs))
        except Refused as refusal:
            await self.send_frame(protocol.Error(refusal.code, refusal.message))
