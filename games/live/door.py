"""Keeps count of the sockets that a process has let in."""

from collections import Counter
from typing import Protocol

import msgspec
from django.conf import settings
from msgspec import Struct

from games.live.callers import Caller
from games.live.protocol import Close
from games.referee.refusal import Refused

CHANNEL = "expulsions"


class Expulsion(Struct):
    user_id: int
    session: str | None  # None for every session of that user


class Admitted(Protocol):
    caller: Caller

    async def hang_up(self, why: Close) -> None: ...


class Door:
    def __init__(self) -> None:
        self._by_address: Counter[str] = Counter()
        self._by_user: dict[int, list[Admitted]] = {}

    def __len__(self) -> int:
        return self._by_address.total()

    def admit(self, socket: Admitted) -> None:
        """Raises Refused for one socket too many."""
        user, _, address = socket.caller
        if self._by_address[address] >= settings.MAX_SOCKETS_FOR_ADDRESS:
            raise Refused("too_many_sockets", "Your network address has too many sockets open.")
        if user and len(self._by_user.get(user.pk, ())) >= settings.MAX_SOCKETS_FOR_USER:
            raise Refused("too_many_sockets", "You have too many sockets open.")
        self._by_address[address] += 1
        if user:
            self._by_user.setdefault(user.pk, []).append(socket)

    def see_out(self, socket: Admitted) -> None:
        user, _, address = socket.caller
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]
        if user:
            self._by_user[user.pk].remove(socket)
            if not self._by_user[user.pk]:
                del self._by_user[user.pk]

    async def hear(self, message: bytes | None) -> None:
        if message:
            expulsion = msgspec.json.decode(message, type=Expulsion)
            for socket in tuple(self._by_user.get(expulsion.user_id, ())):
                if expulsion.session in (None, socket.caller.session):
                    await socket.hang_up(Close.SIGNED_OUT)
