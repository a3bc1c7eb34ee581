"""The frames of a table's socket, other than its events."""

import json
from enum import IntEnum
from typing import Annotated, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from accounts.names import MAX_LENGTH
from games.referee import timing
from games.referee.public import Reaction, View
from games.referee.refusal import Refused
from games.referee.setup import Pace
from games.rules.house import MAX_SEATS, Rules
from games.rules.patterns import PATTERNS

VERSION = 1
LONGEST_MESSAGE = 300  # characters in an error
PEOPLE_ON_A_DEVICE = 4

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Word = Annotated[str, Meta(max_length=64)]
Name = Annotated[str, Meta(max_length=4 * MAX_LENGTH)]  # it is measured again once it has been tidied
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Time = Annotated[float, Meta(ge=-1e14, le=1e14)]  # on the client's own clock, wherever that began


class Close(IntEnum):
    """Why the server closed a socket. Of these, a client reconnects only after SILENT or TROUBLE."""

    DONE = 1000
    SILENT = 4000
    REPLACED = 4001
    TROUBLE = 4002
    SIGNED_OUT = 4003
    NO_TABLE = 4004
    OVER_LIMIT = 4005
    GAME_LOST = 4006


class Request(Struct, forbid_unknown_fields=True, frozen=True):
    """A frame from a client. Only a shared device names a seat: any other socket acts for its own."""


class Flip(Request, tag="flip", frozen=True):
    match: Word
    pile: Count
    card: Count
    auto: bool = False
    seat: SeatNumber | None = None


class Slap(Request, tag="slap", frozen=True):
    match: Word
    card: Count
    reaction: Annotated[float, Meta(ge=0, le=timing.LONGEST_REACTION)]
    seat: SeatNumber | None = None


class Buzz(Request, tag="buzz", frozen=True):
    match: Word
    time: Time


class Drew(Request, tag="drew", frozen=True):
    match: Word
    card: Count
    time: Time


class Pong(Request, tag="pong", frozen=True):
    probe: Word
    time: Time | None = None


class Sync(Request, tag="sync", frozen=True):
    pass


class Back(Request, tag="back", frozen=True):
    pass


class Leave(Request, tag="leave", frozen=True):
    match: Word


class React(Request, tag="react", frozen=True):
    reaction: Reaction


class Sit(Request, tag="sit", frozen=True):
    pass


class Stand(Request, tag="stand", frozen=True):
    pass


class Configure(Request, tag="configure", frozen=True):
    rules: Rules
    pace: Pace
    turn_ms: Annotated[int, Meta(ge=2_000, le=30_000)]


class AddBot(Request, tag="add_bot", frozen=True):
    bot: Word


class Remove(Request, tag="remove", frozen=True):
    player: Word


class Start(Request, tag="start", frozen=True):
    after: Word | None  # the match that the table last showed, so that a repeated press starts nothing


class Reopen(Request, tag="reopen", frozen=True):
    pass


class HandOver(Request, tag="hand_over", frozen=True):
    player: Word


class Lock(Request, tag="lock", frozen=True):
    locked: bool


class ListTable(Request, tag="list", frozen=True):
    listed: bool


class Handicap(Request, tag="handicap", frozen=True):
    player: Word
    ms: Annotated[int, Meta(ge=0, le=timing.MAX_HANDICAP)]


class EvenUp(Request, tag="even_up", frozen=True):
    pass


class CallOff(Request, tag="call_off", frozen=True):
    match: Word


class Pause(Request, tag="pause", frozen=True):
    match: Word
    paused: bool


class AutoFlip(Request, tag="auto_flip", frozen=True):
    on: bool


class LeastReaction(Request, tag="least_reaction", frozen=True):
    ms: Annotated[int, Meta(ge=0, le=timing.MAX_LEAST_REACTION)]


class DropScreen(Request, tag="drop_screen", frozen=True):
    pass


class Nickname(Request, tag="nickname", frozen=True):
    name: Name


class Person(Struct, forbid_unknown_fields=True, frozen=True):
    key: Count
    name: Name
    avatar: Word
    colour: SeatNumber
    owner: bool = False


class LineUp(Request, tag="line_up", frozen=True):
    people: Annotated[tuple[Person, ...], Meta(min_length=2, max_length=PEOPLE_ON_A_DEVICE)]


_ScreenRequest = Drew | Nickname | LineUp | DropScreen | AutoFlip
_SeatRequest = Flip | Slap | Buzz | Back | Leave | Pause | React | Sit | Stand
_HostRequest = (
    Configure
    | AddBot
    | Remove
    | Start
    | Reopen
    | HandOver
    | Lock
    | ListTable
    | CallOff
    | Handicap
    | EvenUp
    | LeastReaction
)
TableRequest = _SeatRequest | _HostRequest | _ScreenRequest
HOST_REQUESTS = (*get_args(_HostRequest), Pause, AutoFlip)


class Snapshot(Struct, tag="snapshot"):
    protocol: int
    at: int
    me: str | None
    view: View


class Probe(Struct, tag="probe"):
    probe: str


class Error(Struct, tag="error"):
    code: str
    message: str

    def __post_init__(self) -> None:
        # A message may quote what the client sent. Its end says where the fault is.
        if len(self.message) > LONGEST_MESSAGE:
            half = LONGEST_MESSAGE // 2
            self.message = f"{self.message[: half - 1]}…{self.message[-half:]}"


_decoder: msgspec.json.Decoder[TableRequest | Pong | Sync] = msgspec.json.Decoder(TableRequest | Pong | Sync)


def decode(text: str | None, decoder: msgspec.json.Decoder[T]) -> T:
    """Return the request in a frame, or refuse it with the cause."""
    if text is None:
        raise Refused("bad_frame", "Send JSON in a text frame.")
    try:
        return decoder.decode(text)
    except msgspec.ValidationError as error:
        raise Refused("bad_request", str(error)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused("bad_frame", f"That is not JSON ({error}).") from None


def read(text: str | None) -> TableRequest | Pong | Sync:
    """`decode`, for a table's socket."""
    request = decode(text, _decoder)
    # The decoded rules have dropped their repeats, so the count comes from the frame.
    if isinstance(request, Configure) and len(json.loads(text or "")["rules"].get("patterns", ())) > len(
        PATTERNS
    ):
        raise Refused("bad_request", f"`patterns` can hold at most {len(PATTERNS)} names.")
    return request
