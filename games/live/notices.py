"""Pub/sub messages about a user, for their sockets on whichever process those are."""

import msgspec
from msgspec import Struct

EXPULSIONS = "expulsions"  # one channel for all, since they are rare


class Matched(Struct, tag="matched"):
    table: str


OUTSIDERS = 0  # in place of a user's id, when the site's settings have changed


class Expulsion(Struct):
    user_id: int
    session: str | None  # None for every session of that user
    is_banned: bool = False
    # With OUTSIDERS, these say whether the sockets of guests, and of signed-out visitors, must close.
    guests: bool = False
    visitors: bool = False


def user_channel(user_id: int) -> str:
    return f"user:{user_id}"


def write(notice: Matched | Expulsion) -> bytes:
    return msgspec.json.encode(notice)


def read_matched(message: bytes) -> Matched:
    return msgspec.json.decode(message, type=Matched)


def read_expulsion(message: bytes) -> Expulsion:
    return msgspec.json.decode(message, type=Expulsion)
