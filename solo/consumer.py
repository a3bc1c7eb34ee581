"""The socket over which a run is played."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import Annotated

import msgspec
from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone
from msgspec import Meta, Struct

from games.live import runtime
from games.live.background import spawn
from games.live.stalls import STALLS, Mark
from games.live.store.base import StoreDown
from games.live.store.clock import monotonic_ms
from games.outages import OUTAGES, first_line
from games.referee import timing
from games.referee.events import CardLaid
from games.referee.refusal import Refused
from games.sockets import protocol
from games.sockets.latency import ProbedConsumer
from games.sockets.protocol import Close
from solo import runs
from solo.courses import Device, Pile
from solo.dealer import Dealer, Press
from solo.results import faces

logger = logging.getLogger(__name__)

_HANDOVER_STEP = 0.05  # seconds
_HANDOVER_CHECKS = 20

# One thread, so that a socket's last save comes before its successor's read, and a crowd of runs leaves the
# interpreter to the games.
_in_turn = partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(1, "runs"))
_take_up, _save = _in_turn(runs.take_up), _in_turn(runs.save)


class Slap(protocol.Request, tag="slap", frozen=True):
    card: protocol.Count
    reaction: Annotated[float, Meta(ge=0, le=timing.LONGEST_REACTION)]
    device: Device


class Seen(protocol.Request, tag="seen", frozen=True):
    card: protocol.Count


class Finished(Struct, tag="finished"):
    pass


_requests: msgspec.json.Decoder[Slap | Seen | protocol.Pong] = msgspec.json.Decoder(
    Slap | Seen | protocol.Pong
)


def _now() -> int:
    return round(monotonic_ms())


class RunConsumer(ProbedConsumer):
    """A slap is timed as it arrives. Its verdict waits until it is saved, and the table rests meanwhile."""

    times_slaps = True
    in_play = 0  # on this process

    def __init__(self) -> None:
        super().__init__()
        self._dealer: Dealer | None = None
        self._saved: list[Pile] = []
        self._sent: dict[int, Mark] = {}  # when the latest card went out, by its number
        self._presses: deque[Press] = deque()
        self._has_news = asyncio.Event()
        self._is_there = False  # it has answered the probe that follows a pattern's window
        self._is_replaced = self._has_handed_over = False

    async def connect(self) -> None:
        self._run_id: str = self.scope["url_route"]["kwargs"]["run_id"]
        if self.user is None:
            return await self.hang_up(Close.SIGNED_OUT)
        self._channel = f"run:{self.user.pk}:{self._run_id}"
        if RunConsumer.in_play >= settings.MAX_RUNS:
            return await self.turn_away(
                Refused("too_many_runs", "The server has all the runs that it can take.")
            )
        try:
            await self._ask_other_tab_to_stop()
            run = await _take_up(self._run_id, self.user.pk, self.socket, timezone.now())
        except OUTAGES as error:
            return await self._give_up(error)
        if run is None:
            return await self.hang_up(Close.NO_TABLE)
        self._saved = run.piles
        dealer = Dealer(run.course, self._saved, SystemRandom())
        view = dealer.narrator.view(run.id, faces(run))
        await self.send_frame(protocol.Snapshot(protocol.VERSION, _now(), view.room.seats[0].player, view))
        if run.ended_at:
            return await self._say_finished()
        await self.start_probing()
        RunConsumer.in_play += 1
        self._store.subscribe(self._channel, self._hear_of_new_tab)
        self._dealer, self._dealing = dealer, spawn(self._deal(dealer))
        return None

    async def _ask_other_tab_to_stop(self) -> None:
        """Asks any other tab that has this run to stop, and waits briefly for it to save.

        Otherwise opening a new tab while a pattern shows would give a second try at that pile.
        """
        self._store = runtime.current().store
        with suppress(StoreDown):
            await self._store.publish(self._channel, self.socket.encode())
            for _ in range(_HANDOVER_CHECKS):
                if not await self._store.subscribed([self._channel]):
                    return
                await asyncio.sleep(_HANDOVER_STEP)

    async def _hear_of_new_tab(self, socket: bytes | None) -> None:
        """Probes this tab when another one opens the run.

        If it answers, the player left it on purpose. If not, its connection has dropped.
        """
        if socket and socket.decode() != self.socket:
            self._is_replaced = True
            await self.probe_anew()

    async def _save_and_go(self, dealer: Dealer) -> None:
        try:
            await self._keep(dealer)
        finally:
            self._store.unsubscribe(self._channel, self._hear_of_new_tab)

    def clean_up(self) -> None:
        if dealer := self._dealer:
            RunConsumer.in_play -= 1
            self._dealing.cancel()
            while self._presses:
                with suppress(Refused):
                    dealer.slap(self._presses.popleft())
            if self.has_chosen_to_leave or self._has_handed_over:
                dealer.leave(_now())
            spawn(self._save_and_go(dealer))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if self._dealer:
                await self._hear(self._dealer, protocol.decode(text_data, _requests))
        except Refused as refusal:
            await self.send_frame(protocol.Error(refusal.code, refusal.message))

    async def _hear(self, dealer: Dealer, request: Slap | Seen | protocol.Pong) -> None:
        deadline = dealer.deadline
        if isinstance(request, Slap):
            reaction, stalled = (
                round(request.reaction),
                STALLS.lost(self._sent.get(request.card), monotonic_ms()),
            )
            self._presses.append(
                Press(request.card, reaction, request.device, self.round_trip, _now(), stalled)
            )
        elif isinstance(request, Seen):
            dealer.see(request.card)
        elif await self.take_pong(request):
            self._is_there = dealer.phase == "checking"
            if self._is_replaced:
                self._has_handed_over = True
                await self.hang_up(Close.REPLACED)
        if self._presses or self._is_there or dealer.deadline != deadline:
            self._has_news.set()

    async def _deal(self, dealer: Dealer) -> None:
        frames: Sequence[Struct] = dealer.begin(_now(), settings.COUNTDOWN_MS)
        while await self._keep(dealer):
            for frame in frames:
                if isinstance(frame, CardLaid):
                    self._sent = {frame.board.laid: STALLS.mark(monotonic_ms())}
                await self.send_frame(frame)
            if dealer.phase == "over":
                return await self._say_finished()
            if dealer.phase == "stalled":
                return await self.hang_up(Close.SILENT)
            frames = await self._next_step(dealer)
        return None

    async def _next_step(self, dealer: Dealer) -> Sequence[Struct]:
        while not (self._presses or self._is_there) and (wait := dealer.deadline - monotonic_ms()) > 0:
            self._has_news.clear()
            timer = asyncio.get_running_loop().call_later(math.ceil(wait) / 1000, self._has_news.set)
            try:
                await self._has_news.wait()
            finally:
                timer.cancel()
        if self._presses:
            try:
                return dealer.slap(self._presses.popleft())
            except Refused as refusal:
                return [protocol.Error(refusal.code, refusal.message)]
        if self._is_there:
            self._is_there = False
            return dealer.confirm(_now())
        frames = dealer.tick(_now())
        if dealer.phase == "checking":
            await self.probe_anew()
        return frames

    async def _keep(self, dealer: Dealer) -> bool:
        """Save what is new. Returns whether the run can go on here."""
        piles = dealer.piles
        if piles == self._saved:
            return True
        try:
            is_ours = await _save(
                self._run_id, self.socket, piles, timezone.now() if dealer.phase == "over" else None
            )
        except OUTAGES as error:
            await self._give_up(error)
            return False
        self._saved = piles
        if not is_ours:
            await self.hang_up(Close.REPLACED)
        return bool(is_ours)

    async def _give_up(self, error: Exception) -> None:
        logger.warning("Run %s must wait for the database: %s", self._run_id, first_line(error))
        await self.hang_up(Close.TROUBLE)

    async def _say_finished(self) -> None:
        await self.send_frame(Finished())
        await self.hang_up(Close.DONE)
