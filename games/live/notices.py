"""Messages to one user's sockets, on whichever process they are."""

import msgspec
from msgspec import Struct

from games.live import runtime


class Matched(Struct, tag="matched"):
    table: str


def channel(user_id: int) -> str:
    return f"user:{user_id}"


def send(user_id: int, notice: Matched) -> None:
    runtime.run(lambda hall: hall.store.publish(channel(user_id), msgspec.json.encode(notice)))


def read(message: bytes) -> Matched:
    return msgspec.json.decode(message, type=Matched)
