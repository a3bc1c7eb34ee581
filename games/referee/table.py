"""The state of a table, as it is stored between commands."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.referee.public import Countdown, Ending, ScoredSlap, ScreenState, SeatResult, Taking
from games.referee.setup import Policy, Setup, usual_policy
from games.rules.game import Game
from games.rules.patterns import Pattern

# Fields are stored by position, here and in `Game`, so a new one goes last and has a default. Any other
# change needs a new number, and a migration on loading.
# None of them can be part of a reference cycle, so `gc=False` keeps them out of the collector's pauses.
FORMAT = 1


class Seat(Struct, array_like=True, gc=False):
    player: str
    name: str
    bot: str | None = None
    rating: int | None = None
    wins: int = 0
    socket: str | None = None  # the one socket that may act for this seat
    arrived: bool = False  # has been connected at least once
    absent_since: int | None = None
    round_trip: int = 0
    missed_turns: int = 0
    away_since: int | None = None
    gone: bool = False  # given up, but kept so that the match's seat numbers hold
    reacted_at: int | None = None
    handicap: int = 0
    median: int | None = None  # their reaction in the last game here in which they slapped
    auto_flips: int = 0  # since their last act of their own
    avatar: str = ""
    has_alias: bool = False  # so its name does not follow the account's
    colour: int | None = None
    is_local: bool = False  # a name on the table's shared device, whose socket acts for it
    key: int = 0  # tells it from the other names there
    heard_until: int | None = None  # None for a socket that answers no roll calls
    is_program: bool = False


class Screen(Struct, array_like=True, gc=False):
    """A device that hosts a table with no seat, and shows it to a room."""

    player: str  # whom it is signed in as
    is_shared: bool  # all the people play on the device itself
    socket: str | None = None
    state: ScreenState = "missing"
    missing_since: int = 0


class EarlyBuzz(Struct, frozen=True, array_like=True, gc=False):
    """A buzzer's press that got here before the screen's word on the top card. Times are the store's."""

    seat: int
    pressed_at: int
    arrived_at: int
    round_trip: int
    lot: int
    trips: tuple[int, int] | None = None


class LaidCard(Struct, array_like=True, gc=False):
    """A recent card, kept for the slaps that are still on their way to it."""

    number: int
    at: int
    patterns: tuple[Pattern, ...]
    after_miss: bool  # it covered a pattern that nobody took
    slappers: tuple[int, ...]  # seats that could slap when it was laid
    place: Literal["top", "covered", "taken"] = "top"
    window: int | None = None
    pressed: tuple[int, ...] = ()  # seats whose slap on it has been judged
    spilled: tuple[int, ...] = ()  # seats whose slap on it counted for the missed pattern
    shown_at: int | None = None  # when the table's screen drew it
    # How much of the screen's delay in drawing it is allowed for, in ms.
    screen_lag: int = 0
    early: tuple[EarlyBuzz, ...] = ()


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A good slap in a race that has not closed."""

    slap: ScoredSlap
    lot: int


class WaitingFlip(Struct, frozen=True, array_like=True, gc=False):
    at: int
    auto: bool


class Intention(Struct, frozen=True, array_like=True, gc=False):
    """A move that a bot will make at `at`, if it still can."""

    at: int
    seat: int
    move: Literal["flip", "slap"]
    pile: int
    card: int
    lot: int


class LiveMatch(Struct, array_like=True, gc=False):
    id: str
    game: Game
    gathering_since: int | None  # set until every player has arrived
    started: bool = False
    countdown: Countdown | None = None
    pace_ends: int = 0
    turn_began: int = 0
    flip: WaitingFlip | None = None
    cards: tuple[LaidCard, ...] = ()
    race: tuple[Entry, ...] = ()
    intentions: tuple[Intention, ...] = ()
    bots_asked: int = 0
    bots_missed: int = 0
    awaits_bots: bool = False
    taking: Taking | None = None
    taken_at: int = 0
    ending: Ending | None = None
    results: tuple[SeatResult, ...] | None = None
    pause_asked: bool = False  # no more cards are laid, and the pause begins once the top one is settled
    paused_until: int | None = None
    pause_spent: int = 0
    awaits_screen: bool = False  # that is what the pause is for, and nobody asked for it
    races: int = 0

    @property
    def size(self) -> int:
        return len(self.game.hands)

    @property
    def in_play(self) -> bool:
        """Whether cards can move."""
        return self.started and self.countdown is None and self.paused_until is None and self.ending is None

    @property
    def top(self) -> LaidCard | None:
        return self.cards[-1] if self.cards and self.cards[-1].place == "top" else None


Match = LiveMatch  # its name in the first release


class Starting(Struct, frozen=True, array_like=True, gc=False):
    """Someone pressed "Start", and a worker is dealing this match."""

    match: str
    at: int
    by: str | None = None  # the player who pressed


class FormerPlayer(Struct, frozen=True, array_like=True, gc=False):
    """Someone who has had a seat. They keep their score, and may sit again when the table is locked."""

    player: str
    wins: int
    handicap: int = 0
    median: int | None = None


class Table(Struct, array_like=True, gc=False):
    code: str
    kind: str  # only a label, so a newer release may add to them
    setup: Setup
    seats: list[Seat]
    host: str | None = None
    match: LiveMatch | None = None
    starting: Starting | None = None
    removed: tuple[str, ...] = ()  # players whom the host sent away
    bots_added: int = 0
    empty_since: int | None = None
    closed: bool = False
    deadline: int | None = None
    seq: int = 0  # of the last event
    version: int = 0  # of the last commit
    format: int = FORMAT
    source: str = ""
    chosen_policy: Policy | None = None
    # Held only in memory, for a table with fields that this release does not know, so that they are kept.
    as_stored: bytes | None = None
    owner: str | None = None  # its first host, or whoever they handed it to; None until the role first moves
    locked: bool = False
    former: tuple[FormerPlayer, ...] = ()  # in the order that they went
    listed: bool = False  # the host invites anyone to sit down
    # A room's table is kept: its source says who may enter and who owns it, and remembers its set-up.
    kept: bool = False
    screen: Screen | None = None
    auto_flip: bool = False  # the referee flips for everyone
    roll_call: int | None = None  # the time for which a pattern is waiting to hear from some seats

    @property
    def policy(self) -> Policy:
        return self.chosen_policy or usual_policy(self.kind)

    @property
    def running(self) -> LiveMatch | None:
        """The match, from its deal until it is over."""
        return self.match if self.match and self.match.ending is None else None

    @property
    def is_shared(self) -> bool:
        return self.screen is not None and self.screen.is_shared

    def screen_of(self, player: str | None) -> Screen | None:
        return self.screen if self.screen and self.screen.player == player else None

    def is_screen(self, socket: str) -> bool:
        return self.screen is not None and self.screen.socket == socket

    def sockets(self) -> list[str]:
        """Those that take part, each once. Any other only watches."""
        sockets = [self.screen.socket] if self.screen and self.screen.socket else []
        for seat in self.seats:
            if seat.socket and seat.socket not in sockets:
                sockets.append(seat.socket)
        return sockets

    def concerns(self, player: str) -> bool:
        """Whether the player has a seat here, or runs the screen."""
        return bool(self.seat_of(player) or self.screen_of(player))

    def seat_of(self, player: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.player == player and not seat.gone:
                return seat
        return None

    def may_return(self) -> tuple[str, ...]:
        """The people who have had a seat and have none now, unless they were removed."""
        gone = (seat.player for seat in self.seats if seat.gone and not seat.bot)
        players = (*(each.player for each in self.former), *gone)
        return tuple(player for player in players if player not in self.removed)

    def is_playing(self, player: str) -> bool:
        """Whether the running match still needs this player."""
        match = self.running
        if match is None or match.game.places is not None:
            return False
        return any(
            seat.player == player and not seat.gone and number not in match.game.left
            for number, seat in enumerate(self.seats[: match.size])
        )

    def draft(self) -> "Table":
        """A copy that can be changed without touching this table."""
        match = self.match and replace(self.match, cards=tuple(map(replace, self.match.cards)))
        screen = self.screen and replace(self.screen)
        return replace(self, seats=list(map(replace, self.seats)), match=match, screen=screen)
