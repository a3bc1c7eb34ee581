"""A socket that is held to the site's limits."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from msgspec import Struct

from accounts.models import User
from games.live import protocol, runtime
from games.live.budget import Budget
from games.live.callers import Caller
from games.live.protocol import Close
from games.live.store.clock import monotonic_ms
from games.referee.refusal import Refused

Message = dict[str, Any]


class GuardedConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """`connect` and `receive` are called only for a caller who is within the limits."""

    caller: Caller
    is_closed = False

    @property
    def user(self) -> User | None:
        return self.caller.user

    async def __call__(
        self, scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Any]
    ) -> None:
        # Channels' own loop waits for the shared database thread before each message, which would let one
        # slow query stall every socket.
        self.scope, self.base_send, self.caller = scope, send, scope["caller"]
        door = runtime.current_hall().door
        await receive()
        try:
            door.admit(self)
        except Refused as refusal:
            await self.accept()
            await self.turn_away(refusal)
            return
        try:
            await self.connect()
            budget = Budget(settings.MAX_MESSAGES_A_SECOND, monotonic_ms())
            while (message := await receive())["type"] == "websocket.receive":
                if budget.spend(monotonic_ms()):
                    await self.receive(message.get("text"), message.get("bytes"))
                else:
                    await self.turn_away(Refused("too_fast", "You sent too many messages."))
        finally:
            self.is_closed = True
            door.see_out(self)
            self.clean_up()

    def clean_up(self) -> None:
        """Runs however the socket ends, also on an error or a cancellation."""

    async def send_text(self, text: str) -> None:
        if not self.is_closed:
            await self.base_send({"type": "websocket.send", "text": text})

    async def send_frame(self, frame: Struct) -> None:
        await self.send_text(protocol.write(frame))

    async def hang_up(self, why: Close) -> None:
        if not self.is_closed:
            self.is_closed = True
            await self.close(int(why))

    async def turn_away(self, refusal: Refused, why: Close = Close.OVER_LIMIT) -> None:
        await self.send_frame(protocol.Error(refusal.code, refusal.message))
        await self.hang_up(why)
