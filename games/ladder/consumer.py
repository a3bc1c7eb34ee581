"""The socket that holds a player's place in the ranked queue."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import timezone
from redis import RedisError

from games.ladder import frames, queue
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
# Redis's own errors come from the cache, and a time-out from waiting for the store.
OUTAGES = (DatabaseError, StoreDown, RedisError, TimeoutError)
_in_thread = partial(database_sync_to_async, thread_sensitive=False)


class QueueConsumer(ProbedConsumer):
    _hall: Hall | None = None
    _sent_to: str | None = None

    async def connect(self) -> None:
        await self.accept()
        try:
            if self.user is None or self.user.is_guest:
                raise Refused("signed_out", "Sign up to play ranked games.")
            wish = frames.read_wish(self.scope["query_string"])
        except Refused as refusal:
            await self._refuse(refusal)
            return
        self._ticket = queue.Ticket(self.user.pk, self.socket, wish, timezone.now())
        self._hall = hall = runtime.current_hall()
        hall.store.subscribe(notices.channel(self.user.pk), self._hear)
        await self._hold_place(queue.join)
        if not self.is_closed:
            hall.tables.prompt(Cue("games.ladder.tasks.pair", ()))
            await self.start_probing()

    def clean_up(self) -> None:
        if self._hall:
            self._hall.store.unsubscribe(notices.channel(self._ticket.user_id), self._hear)
            spawn(self._leave())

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

    async def _hold_place(self, hold: Callable[[queue.Ticket, datetime], queue.Answer | None]) -> None:
        try:
            answer = await _in_thread(lambda: hold(self._ticket, timezone.now()))()
        except Refused as refusal:
            await self._refuse(refusal)
            return
        except OUTAGES as error:
            logger.warning("The queue is unavailable: %s", error)
            await self.hang_up(Close.TROUBLE)
            return
        self._held_at = timezone.now()
        if answer is None:
            await self.hang_up(Close.REPLACED)
        elif isinstance(answer, notices.Matched):
            await self._send_to(answer)
        else:
            await self.send_frame(answer)

    async def _leave(self) -> None:
        try:
            await _in_thread(queue.leave)(self._ticket, self._sent_to)
        except OUTAGES as error:
            logger.warning("A place in the queue is left to lapse: %s", error)

    async def _hear(self, message: bytes | None) -> None:
        if message:
            await self._send_to(notices.read(message))

    async def _send_to(self, matched: notices.Matched) -> None:
        if not self.is_closed:
            self._sent_to = matched.table
            await self.send_frame(matched)
            await self.hang_up(Close.DONE)

    async def _refuse(self, refusal: Refused) -> None:
        await self.turn_away(refusal, Close.DONE if refusal.code == "bad_request" else Close.SIGNED_OUT)
