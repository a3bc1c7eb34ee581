"""The numbered events that tell viewers how a table changed."""

from typing import Literal

from msgspec import Struct

from games.referee.public import (
    Board,
    Countdown,
    Ending,
    Presence,
    Reaction,
    Room,
    ScoredSlap,
    SeatResult,
    Taking,
)

NotStartedCause = Literal["busy", "unavailable", "maintenance", "full", "left"]


class Event(Struct, kw_only=True):
    seq: int = 0
    at: int = 0


class MatchEvent(Event):
    """An event that the replay keeps, so it names seats and never people."""


class _Handicapped(MatchEvent, kw_only=True):
    """Its field is keyword-only, and so comes after the arguments that programs already pass to `Dealt`."""

    handicaps: tuple[int, ...] = ()  # for each seat, or empty if there are none


class Dealt(_Handicapped, tag="dealt"):
    match: str
    board: Board


class CountingDown(MatchEvent, tag="countdown"):
    countdown: Countdown
    board: Board


class Go(MatchEvent, tag="go"):
    board: Board


class CardLaid(MatchEvent, tag="card"):
    seat: int
    auto: bool  # the referee flipped for the seat
    board: Board


class PileTaken(MatchEvent, tag="taken"):
    taking: Taking
    board: Board


class LateSlap(MatchEvent, tag="late_slap"):
    """A good slap that came after the verdict, and is added to the end of its slaps."""

    slap: ScoredSlap


class FalseSlap(MatchEvent, tag="false_slap"):
    slap: ScoredSlap
    burned: int
    strike: bool
    covered: bool
    board: Board


class TooSlow(MatchEvent, tag="too_slow"):
    slap: ScoredSlap
    cause: Literal["window", "missed_pattern", "gone"]


class SeatLeft(MatchEvent, tag="left"):
    seat: int
    cause: Literal["chose", "away"]
    board: Board


class PresenceChanged(MatchEvent, tag="presence"):
    seat: int
    presence: Presence


class Over(MatchEvent, tag="over"):
    ending: Ending
    board: Board


class Paused(Event, tag="paused"):
    """A replay has no use for a pause, and keeps only the `go` that follows it."""

    until: int
    board: Board


class Unpaused(Event, tag="unpaused"):
    countdown: Countdown
    board: Board


class Recorded(Event, tag="recorded"):
    results: tuple[SeatResult, ...]


class RoomChanged(Event, tag="room"):
    room: Room


class Reopened(Event, tag="reopened"):
    """The last match is cleared away, and the table is waiting again."""

    room: Room


class NotStarted(Event, tag="not_started"):
    cause: NotStartedCause
    seat: int | None  # who is busy in another game


class Reacted(Event, tag="reaction"):
    seat: int
    reaction: Reaction


ReplayEvent = (
    Dealt
    | CountingDown
    | Go
    | CardLaid
    | PileTaken
    | LateSlap
    | FalseSlap
    | TooSlow
    | SeatLeft
    | PresenceChanged
    | Over
)
