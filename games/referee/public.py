"""The shapes that viewers are shown. None of them can hold a face-down card."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from games.referee.setup import PRIVATE_POLICY, Policy, Setup
from games.rules.cards import Card
from games.rules.patterns import Pattern

State = Literal["waiting", "playing", "over"]
VoidCause = Literal["no_show", "abandoned", "lost", "admin"]
Reaction = Literal["nice", "wow", "oops", "close", "good_luck", "good_game"]
# A game waits for a screen that is missing, and goes on without one that is gone.
ScreenState = Literal["showing", "missing", "gone"]


class Board(Struct, frozen=True):
    """The cards on the table after a move. Times are on the store's clock, like an event's `at`."""

    laid: int
    piles: int
    pile: tuple[Card, ...]
    burned: int
    counts: tuple[int, ...]
    turn: int | None
    turn_ends: int | None
    due: int | None
    challenger: int | None
    chances: int
    strikes: tuple[int, ...]
    out: tuple[int, ...]
    left: tuple[int, ...]
    points: tuple[int, ...] = ()  # for each seat, in a game with a target


class ScoredSlap(Struct, frozen=True):
    """One slap with every number that it was judged by, in milliseconds."""

    seat: int
    card: int
    reaction: int  # as claimed
    elapsed: int
    round_trip: int
    allowance: int
    score: int
    arrived: int  # from the card being laid to the slap reaching the referee
    window: int | None  # None while the card's window had no end yet
    handicap: int = 0
    # The round trips by probe and by ping, from which `round_trip` came. Left out unless pings were timed.
    trips: tuple[int, int] | UnsetType = UNSET

    @property
    def total(self) -> int:
        """What orders a race. Everything else goes by the score alone."""
        return self.score + self.handicap


class Taking(Struct, frozen=True):
    """Why a pile went where it went. The winning slap comes first."""

    seat: int
    cause: Literal["slap", "challenge", "unopposed"]
    card: int
    pile: tuple[Card, ...]
    burned: int  # how many burned cards went with it
    patterns: tuple[Pattern, ...] = ()
    slaps: tuple[ScoredSlap, ...] = ()

    @property
    def size(self) -> int:
        return len(self.pile) + self.burned


class Presence(Struct, frozen=True):
    connected: bool
    away: bool
    gone: bool
    round_trip: int
    lagging: bool  # the round trip is past what the allowance can make up for


class SeatView(Struct, frozen=True):
    player: str
    name: str
    bot: str | None
    rating: int | None
    wins: int
    presence: Presence
    handicap: int = 0
    median: int | None = None
    avatar: str = ""
    colour: int | None = None  # if the player chose one
    local: bool = False  # they play on the shared device
    program: bool = False


class ScreenView(Struct, frozen=True):
    shared: bool
    state: ScreenState


class Room(Struct, frozen=True):
    host: str | None
    setup: Setup
    seats: tuple[SeatView, ...]
    starting: bool
    minutes: int  # the likely length of a game
    owner: str | None = None  # is the host whenever they are seated and connected
    removed: tuple[str, ...] = ()
    locked: bool = False
    may_return: tuple[str, ...] = ()  # the players without a seat whom the lock does not keep out
    lengths: dict[str, int] = {}  # what `minutes` would be under each choice of length
    listed: bool = False
    kept: bool = False
    screen: ScreenView | None = None
    auto_flip: bool = False


class Countdown(Struct, frozen=True):
    ends: int
    cause: Literal["start", "outage", "pause"]


class Ending(Struct, frozen=True):
    """A match has places, from first to last, unless it is void."""

    places: tuple[int, ...] | None = None
    void: VoidCause | None = None
    reason: str = ""  # an admin's words
    absent: tuple[int, ...] = ()  # the seats that a match was called off for
    bots_failed: bool = False  # too many of the bots' tasks went unanswered for the result to count
    # It was the host who abandoned it. Otherwise the field is left out, so older replays read as written.
    called_off: bool | UnsetType = UNSET


class Race(Struct, frozen=True):
    card: int
    winner: int
    loser: int
    margin: int


class Award(Struct, frozen=True):
    name: str
    figure: int = 0


class Advice(Struct, frozen=True):
    """What cost a seat the most piles: races lost, patterns missed, or false slaps."""

    fault: Literal["lost", "missed", "false", "none"]
    count: int = 0
    pattern: Pattern | None = None
    margin: int = 0  # the mean, for races lost


class Story(Struct, frozen=True):
    """How a game went for one seat."""

    course: tuple[int, ...]  # its points, or else its cards, at even steps from the deal to the end
    closest: Race | None
    award: Award
    advice: Advice


class SeatResult(Struct, frozen=True):
    slaps_won: int
    false_slaps: int
    best: int | None
    median: int | None
    rating_before: int | None = None
    rating_after: int | None = None
    story: Story | None = None
    unplayed: bool = False  # the match was given up before it had really been played


class MatchView(Struct, frozen=True):
    id: str
    board: Board
    countdown: Countdown | None
    taking: Taking | None
    ending: Ending | None
    results: tuple[SeatResult, ...] | None
    paused_until: int | None = None


class View(Struct, frozen=True):
    code: str
    kind: str
    state: State
    seq: int
    room: Room
    match: MatchView | None
    policy: Policy = PRIVATE_POLICY
