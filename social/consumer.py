"""The socket that every page of a signed-in user has. It reads the database only when it is nudged."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Final

import msgspec
from channels.db import database_sync_to_async
from msgspec import Struct

from accounts.models import Token
from games.live import runtime
from games.live.background import spawn
from games.live.notices import Matched
from games.outages import OUTAGES, first_line
from games.referee.refusal import Refused
from games.sockets import protocol
from games.sockets.latency import ProbedConsumer, ProbeTimer
from games.sockets.limits import IDLE_SOCKETS
from games.sockets.protocol import Close
from social import inbox, presence

logger = logging.getLogger(__name__)

PROBE_INTERVAL: Final = 25_000  # ms
LINGER: Final = 5  # seconds for which someone stays online, so that going to another page does not show
BATCH: Final = 500
_REST: Final = 0.05  # seconds between batches
_RETRY: Final = 2  # seconds

_in_turn = partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(1, "inboxes"))
_read_inboxes, _find_onlookers = _in_turn(inbox.read), _in_turn(presence.onlookers)
_requests: msgspec.json.Decoder[protocol.Pong | protocol.Sync] = msgspec.json.Decoder(
    protocol.Pong | protocol.Sync
)


class FriendsChanged(Struct, tag="friends"):
    pass


class PersonConsumer(ProbedConsumer):
    counted_in = IDLE_SOCKETS
    token_scopes = frozenset(Token.Scope.values) - {Token.Scope.TABLES}
    auth_threads = ThreadPoolExecutor(1, "idle-socket-auth")
    timer = ProbeTimer(PROBE_INTERVAL)
    opening_probes = 1
    _person: "Person | None" = None

    async def connect(self) -> None:
        if self.user is None:
            return await self.turn_away(Refused("signed_out", "Sign in first."), Close.SIGNED_OUT)
        self._person = _BATCHER.join(self.user.pk, self)
        return await self.start_probing()

    def clean_up(self) -> None:
        if self._person:
            _BATCHER.leave(self._person, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            request = protocol.decode(text_data, _requests)
        except Refused as refusal:
            return await self.send_frame(protocol.Error(refusal.code, refusal.message))
        if isinstance(request, protocol.Pong):
            await self.take_pong(request)
        elif self._person:
            _BATCHER.look_again(self._person.user_id)
        return None


class Person:
    """One user's sockets on this process."""

    def __init__(self, user_id: int) -> None:
        self.user_id = user_id
        self.sockets: list[PersonConsumer] = []
        self.leaving: asyncio.TimerHandle | None = None

    async def hear(self, nudge: bytes | None) -> None:
        if nudge == presence.FRIENDS:
            await self.tell(FriendsChanged())
        else:
            _BATCHER.look_again(self.user_id)

    async def tell(self, frame: Struct) -> None:
        for socket in tuple(self.sockets):
            await socket.send_frame(frame)


class InboxBatcher:
    """Reads for this process's sockets in batches, so that a crowd costs the queries that one does."""

    def __init__(self) -> None:
        self._here: dict[int, Person] = {}
        self._stale: dict[int, None] = {}  # whose inbox may have changed, in order
        self._moved: dict[int, None] = {}  # who has come or gone
        self._task: asyncio.Task[None] | None = None

    def join(self, user_id: int, socket: PersonConsumer) -> Person:
        if person := self._here.get(user_id):
            if person.leaving:
                person.leaving.cancel()
            self.look_again(user_id)
        else:
            person = self._here[user_id] = Person(user_id)
            # The first look follows once the subscription holds, so no nudge can fall between the two.
            runtime.current().store.subscribe(presence.channel(user_id), person.hear)
            self._moved[user_id] = None
        person.sockets.append(socket)
        return person

    def leave(self, person: Person, socket: PersonConsumer) -> None:
        person.sockets.remove(socket)
        if not person.sockets:
            person.leaving = asyncio.get_running_loop().call_later(LINGER, self._forget, person)

    def _forget(self, person: Person) -> None:
        del self._here[person.user_id]
        with suppress(*OUTAGES):  # the process is stopping
            runtime.current().store.unsubscribe(presence.channel(person.user_id), person.hear)
            self._moved[person.user_id] = None
            self._wake()

    def look_again(self, user_id: int) -> None:
        self._stale[user_id] = None
        self._wake()

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    async def _run(self) -> None:
        while self._stale or self._moved:
            stale, moved = _take(self._stale), _take(self._moved)
            try:
                await self._deliver([user_id for user_id in stale if user_id in self._here])
                await self._announce(moved)
            except OUTAGES as error:
                logger.info("Inboxes must wait: %s", first_line(error))
                self._stale |= dict.fromkeys(stale)
                self._moved |= dict.fromkeys(moved)
                await asyncio.sleep(_RETRY)
            await asyncio.sleep(_REST)

    async def _deliver(self, user_ids: list[int]) -> None:
        if not user_ids:
            return
        news: inbox.News = await _read_inboxes(user_ids)
        codes = list(set(news.tables.values()))
        tables = dict(
            zip(codes, await asyncio.gather(*map(runtime.current().tables.get, codes)), strict=True)
        )
        for user_id in user_ids:
            if person := self._here.get(user_id):
                table = tables.get(news.tables.get(user_id, ""))
                seat = table.seat_of(str(user_id)) if table and table.running else None
                if table and seat and not seat.arrived:
                    await person.tell(Matched(table.code))
                await person.tell(news.inboxes[user_id])

    async def _announce(self, user_ids: list[int]) -> None:
        onlookers = await _find_onlookers(user_ids) if user_ids else ()
        store = runtime.current().store
        await asyncio.gather(*(store.publish(presence.channel(each), presence.FRIENDS) for each in onlookers))


def _take(waiting: dict[int, None]) -> list[int]:
    batch = list(islice(waiting, BATCH))
    for user_id in batch:
        del waiting[user_id]
    return batch


_BATCHER = InboxBatcher()
