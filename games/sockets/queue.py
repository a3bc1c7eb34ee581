"""The socket that holds a player's place in the ranked queue."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from channels.db import database_sync_to_async
from django.utils import timezone

from games.ladder import frames, queue
from games.live import notices, runtime
from games.live.background import spawn
from games.live.task_queue import Task
from games.outages import OUTAGES, first_line
from games.referee.refusal import Refused
from games.sockets import protocol
from games.sockets.latency import ProbedConsumer
from games.sockets.protocol import Close

logger = logging.getLogger(__name__)

RENEW_EVERY = 2  # seconds
BATCH = 500  # places in one statement

_in_thread = partial(database_sync_to_async, thread_sensitive=False)


class QueueConsumer(ProbedConsumer):
    opening_probes = 1  # they only show that the tab is there
    ticket: queue.Ticket | None = None
    sent_to: str | None = None

    async def connect(self) -> None:
        try:
            if self.user is None or not self.user.may_be_rated:
                raise Refused("signed_out", "Sign up to play ranked games.")
            wish = frames.read_request(self.scope["query_string"])
        except Refused as refusal:
            await self.answer(refusal)
            return
        self._store = runtime.current().store
        self.ticket = queue.Ticket(self.user.pk, self.socket, wish, timezone.now())
        self._store.subscribe(notices.user_channel(self.user.pk), self._hear)
        _BATCHER.join(self)

    def clean_up(self) -> None:
        if self.ticket:
            self._store.unsubscribe(notices.user_channel(self.ticket.user_id), self._hear)
            _BATCHER.leave(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            request = protocol.read(text_data)
            if not isinstance(request, protocol.Pong):
                raise Refused("bad_request", "The queue takes only `pong`. Close the socket to leave it.")
            await self.take_pong(request)
        except Refused as refusal:
            await self.send_frame(protocol.Error(refusal.code, refusal.message))

    async def answer(self, answer: queue.Answer) -> None:
        if self.is_closed:
            return
        if answer is None:
            await self.hang_up(Close.REPLACED)
        elif isinstance(answer, Refused):
            await self.turn_away(answer, Close.DONE if answer.code == "bad_request" else Close.SIGNED_OUT)
        elif isinstance(answer, notices.Matched):
            self.sent_to = answer.table
            await self.send_frame(answer)
            await self.hang_up(Close.DONE)
        else:
            await self.send_frame(answer)
            if self.ticket and self.ticket.is_new:
                self.ticket = self.ticket._replace(is_new=False)
                await self.start_probing()

    async def _hear(self, message: bytes | None) -> None:
        if message:
            await self.answer(notices.read_matched(message))


class QueueBatcher:
    """Writes the places of this process's sockets in batches, so a crowd costs the queries that one does."""

    def __init__(self) -> None:
        self._sockets: dict[str, QueueConsumer] = {}
        self._left: dict[str, QueueConsumer] = {}
        self._has_news = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def join(self, socket: QueueConsumer) -> None:
        self._sockets[socket.socket] = socket
        self._wake()

    def leave(self, socket: QueueConsumer) -> None:
        self._left[socket.socket] = self._sockets.pop(socket.socket)
        self._wake()

    def _wake(self) -> None:
        self._has_news.set()
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        renew_at = clock() + RENEW_EVERY
        while self._sockets or self._left:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(renew_at):
                    await self._has_news.wait()
            self._has_news.clear()
            if is_due := clock() >= renew_at:
                renew_at = clock() + RENEW_EVERY
            await self._give_up_places()
            asking = [
                each for each in self._sockets.values() if is_due or (each.ticket and each.ticket.is_new)
            ]
            for first in range(0, len(asking), BATCH):
                await self._hold_places(asking[first : first + BATCH])

    async def _give_up_places(self) -> None:
        left, self._left = self._left, {}
        try:
            if left:
                await _in_thread(queue.leave)([(each.ticket, each.sent_to) for each in left.values()])
        except OUTAGES as error:
            logger.warning("Places in the queue are left to lapse: %s", first_line(error))

    async def _hold_places(self, sockets: list[QueueConsumer]) -> None:
        sockets = [each for each in sockets if not each.is_closed]
        if not (tickets := [each.ticket for each in sockets if each.ticket]):
            return
        try:
            answers = await _in_thread(lambda: queue.hold(tickets, timezone.now()))()
        except Exception as error:
            # The log shortens an outage to one line.
            logger.warning("The queue is unavailable", exc_info=error)
            for socket in sockets:
                await socket.hang_up(Close.TROUBLE)
            return
        if any(ticket.is_new for ticket in tickets):
            runtime.current().tables.enqueue(Task("games.ladder.tasks.pair"))
        for socket, answer in zip(sockets, answers, strict=True):
            await socket.answer(answer)


_BATCHER = QueueBatcher()
