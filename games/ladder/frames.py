"""What the queue's socket is asked for, and what it answers."""

from typing import Literal
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from games.models import Pool
from games.referee.refusal import Refused


class QueueRequest(Struct, frozen=True, forbid_unknown_fields=True):
    pool: Pool = Pool.DUEL
    people_only: bool = False
    again: bool = False  # the tab is reconnecting by itself, so the player may be busy in another
    bot_now: bool = False  # skip the wait for a person


class Queued(Struct, tag="queued"):
    waited: int
    bot_after: int | None  # None if no bot will step in
    playing: int
    waiting: int  # in this pool, counting the player
    full: bool  # the site has no room for another table yet
    pools: dict[str, int]  # how many wait in each


class TurnedAway(Struct, tag="turned_away"):
    """The player is not in the queue, but joins it once the cause has passed, if the socket is still open."""

    cause: Literal["down", "maintenance", "conduct", "left_game", "playing"]
    notice: str = ""  # an admin's words on maintenance
    wait: int = 0  # ms
    games_owed: int = 0


def read_request(query: bytes) -> QueueRequest:
    try:
        return msgspec.convert(dict(parse_qsl(query.decode(errors="replace"))), QueueRequest, strict=False)
    except msgspec.ValidationError as error:
        hint = "The queue takes pool=duel, four or sprint, and people_only or bot_now=true"
        raise Refused("bad_request", f"{hint}: {error}") from None
