"""The socket that holds a player's place in the ranked queue."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from msgspec import Struct

from games.ladder import queue
from games.live import notices, protocol, runtime
from games.live.background import spawn
from games.live.cues import Cue
from games.live.hall import Hall
from games.live.probed import ProbedConsumer
from games.live.protocol import Close
from games.live.store.base import StoreDown
from games.referee.refusal import Refused

logger = logging.getLogger(__name__)

RENEW_AFTER = timedelta(seconds=1)  # the opening burst of probes need not write ten times


class Queued(Struct, tag="queued"):
    waited: int
    bot_after: int


class QueueConsumer(ProbedConsumer):
    _hall: Hall | None = None

    async def connect(self) -> None:
        await self.accept()
        if self.user is None or self.user.is_guest:
            await self.send_frame(protocol.Error("signed_out", "Sign up to play ranked games."))
            await self.hang_up(Close.SIGNED_OUT)
            return
        self._user_id = self.user.pk
        self._hall = hall = runtime.current_hall()
        hall.store.subscribe(notices.channel(self._user_id), self._hear)
        if joined_at := await self._hold_place(queue.join):
            waited = (timezone.now() - joined_at) // timedelta(milliseconds=1)
            await self.send_frame(Queued(waited, settings.BOT_AFTER_MS))
            hall.tables.prompt(Cue("games.ladder.tasks.pair", ()))
            await self.probe()

    def clean_up(self) -> None:
        if self._hall:
            self._hall.store.unsubscribe(notices.channel(self._user_id), self._hear)
            spawn(database_sync_to_async(queue.leave)(self._user_id, self.socket))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:
            return
        try:
            request = protocol.read(text_data)
            if not isinstance(request, protocol.Pong):
                raise Refused("bad_request", "The queue takes only `pong`. Close the socket to leave it.")
        except Refused as refusal:
            await self.send_frame(protocol.Error(refusal.code, refusal.message))
            return
        if await self.take_pong(request) and timezone.now() - self._held_at >= RENEW_AFTER:
            await self._hold_place(queue.stay)

    async def _hold_place(self, hold: Callable[[int, str, datetime], queue.Standing]) -> datetime | None:
        """Returns when the player joined, if they are still waiting."""
        self._held_at = timezone.now()
        try:
            standing: queue.Standing = await database_sync_to_async(hold)(
                self._user_id, self.socket, self._held_at
            )
        except (DatabaseError, StoreDown) as error:
            logger.warning("The queue is unavailable: %s", error)
            await self.hang_up(Close.TROUBLE)
            return None
        if standing.table:
            await self._send_to(notices.Matched(standing.table))
            return None
        if standing.joined_at is None:
            await self.hang_up(Close.REPLACED)
        return standing.joined_at

    async def _hear(self, message: bytes | None) -> None:
        if message:
            await self._send_to(notices.read(message))

    async def _send_to(self, matched: notices.Matched) -> None:
        await self.send_frame(matched)
        await self.hang_up(Close.DONE)
