"""What every socket shares: it is opened, its caller is named, and it is held to the site's limits."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from msgspec import Struct

from accounts.guests import is_member
from accounts.limits import client_address
from accounts.models import User
from accounts.tokens import BadToken
from games.live import codec
from games.live.notices import OUTSIDERS, Expulsion
from games.live.stalls import STALLS
from games.live.store.clock import monotonic_ms
from games.outages import OUTAGES, first_line
from games.referee.refusal import Refused
from games.sockets import auth, pings, protocol
from games.sockets.limits import OPEN_SOCKETS, TokenBucket
from games.sockets.protocol import Close

logger = logging.getLogger(__name__)

Message = dict[str, Any]

_DELIBERATE = (1000, 1001, 1005)  # close codes: normal, the page has gone, and none given
BANNED = Refused("banned", "Your account is banned.")
MEMBERS_ONLY = Refused("members_only", "This site is for its members. Sign in.")
BAD_TOKEN = Refused("bad_token", BadToken.message)


class Consumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """`connect` is called on an open socket, whose caller is within the limits and not banned."""

    counted_in = OPEN_SOCKETS
    # Threads of its own, so that a player's way back to a game is not held up by other work on the database.
    auth_threads = ThreadPoolExecutor(2, "socket-auth")
    caller: auth.Caller
    token_scopes: frozenset[str] = frozenset()  # a token needs one of these
    times_slaps = False
    is_closed = False
    has_chosen_to_leave = False  # the client closed the socket, rather than the network or the server

    @property
    def user(self) -> User | None:
        return self.caller.user

    async def __call__(
        self, scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Any]
    ) -> None:
        # Channels' own loop waits for the shared database thread before each message, which would let one
        # slow query stall every socket.
        self.scope, self.base_send = scope, send
        await receive()
        # The handshake has a time limit, so it does not wait for the database.
        await self.accept()
        with ExitStack() as counted:
            if not await self._admit(counted):
                return
            if self.times_slaps:
                counted.enter_context(STALLS.watching())
            try:
                await self.connect()
                # In a task of its own, a message wakes the reader without passing through every ASGI layer.
                await asyncio.create_task(self._read(receive))
            finally:
                self.is_closed = True
                self.clean_up()

    async def _admit(self, counted: ExitStack) -> bool:
        # The query and Content-Type say nothing of the caller, and Django raises if they do not decode.
        headers = [(name, value) for name, value in self.scope["headers"] if name != b"content-type"]
        plain = {"method": "GET", "query_string": b"", "headers": headers}
        request = ASGIRequest(self.scope | plain, io.BytesIO())
        try:
            counted.enter_context(self.counted_in.from_address(address := client_address(request)))
            identify = database_sync_to_async(
                auth.identify, thread_sensitive=False, executor=self.auth_threads
            )
            self.caller = await identify(request, address)
            if self.user and self.user.is_banned:
                await self.turn_away(BANNED, Close.SIGNED_OUT)
            elif self.caller.scopes is not None and self.token_scopes.isdisjoint(self.caller.scopes):
                await self.turn_away(
                    Refused("forbidden", "That token cannot open this socket."), Close.SIGNED_OUT
                )
            elif self.user:
                counted.enter_context(self.counted_in.of_user(self.user.pk, self))
            if not is_member(self.user):
                counted.enter_context(self.counted_in.of_outsider(self))
        except auth.MembersOnly:
            await self.turn_away(MEMBERS_ONLY, Close.SIGNED_OUT)
        except BadToken:
            await self.turn_away(BAD_TOKEN, Close.SIGNED_OUT)
        except Refused as refusal:
            await self.turn_away(refusal)
        except OUTAGES as error:
            logger.warning("A socket was turned away: %s", first_line(error))
            await self.hang_up(Close.TROUBLE)
        return not self.is_closed

    async def _read(self, receive: Callable[[], Awaitable[Message]]) -> None:
        bucket = TokenBucket(settings.MAX_MESSAGES_A_SECOND, monotonic_ms())
        while (message := await receive())["type"] in ("websocket.receive", pings.PONG):
            if message["type"] == pings.PONG and self.take_ping_answer(message["bytes"]):
                continue
            if not bucket.spend(monotonic_ms()):
                await self.turn_away(Refused("too_fast", "You sent too many messages."))
            elif message["type"] == pings.PONG:
                continue
            elif not self.is_closed:
                await self.receive(message.get("text"), message.get("bytes"))
        self.has_chosen_to_leave = not self.is_closed and message.get("code") in _DELIBERATE

    def take_ping_answer(self, payload: bytes) -> bool:
        """Returns whether it answers a ping of this consumer's."""
        return False

    def clean_up(self) -> None:
        """Runs however the socket ends, also on an error or a cancellation."""

    async def send_text(self, text: str) -> None:
        if not self.is_closed:
            await self.base_send({"type": "websocket.send", "text": text})

    async def send_frame(self, frame: Struct) -> None:
        await self.send_text(codec.write_frame(frame))

    async def hang_up(self, why: Close) -> None:
        if not self.is_closed:
            self.is_closed = True
            await self.close(int(why))

    async def turn_away(self, refusal: Refused, why: Close = Close.OVER_LIMIT) -> None:
        await self.send_frame(protocol.Error(refusal.code, refusal.message))
        await self.hang_up(why)

    async def expel(self, expulsion: Expulsion) -> None:
        if expulsion.user_id == OUTSIDERS:
            if expulsion.guests if self.user else expulsion.visitors:
                await self.turn_away(MEMBERS_ONLY, Close.SIGNED_OUT)
        elif expulsion.is_banned:
            await self.turn_away(BANNED, Close.SIGNED_OUT)
        elif expulsion.session in (None, self.caller.session):
            await self.hang_up(Close.SIGNED_OUT)
