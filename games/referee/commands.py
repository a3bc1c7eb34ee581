"""Everything that can be asked of the referee. Whatever is random or measured comes in with the command."""

from typing import Literal

from msgspec import Struct

from games.referee.events import NotStartedCause
from games.referee.public import Reaction, SeatResult, VoidCause
from games.referee.setup import Setup
from games.rules.deal import Deal


def remote_control(player: str) -> str:
    """The stand-in socket id for someone who runs their table through a token, without a seat."""
    return f"remote {player}"


class Command(Struct, frozen=True):
    pass


class Tick(Command, frozen=True):
    """Time has passed."""


class Resume(Command, frozen=True):
    """Nobody could reach the table for a while."""


class Delayed(Command, frozen=True):
    """The site is too busy to give somebody this table's page yet."""


class Connect(Command, frozen=True):
    socket: str
    player: str
    name: str
    avatar: str = ""
    is_program: bool = False


class Disconnect(Command, frozen=True):
    socket: str


class Measure(Command, frozen=True):
    socket: str
    round_trip: int
    answers_roll_calls: bool = False  # its process will send Heard


class Heard(Command, frozen=True):
    """The answer to a roll call: these sockets have passed on every slap that was due by this time."""

    sockets: tuple[str, ...]
    until: int


class Flip(Command, frozen=True):
    socket: str
    match: str
    pile: int
    card: int
    auto: bool = False  # the player's page sent it, and they did nothing
    seat: int | None = None  # for a socket that acts for several


class Press(Struct, frozen=True):
    """A slap as the socket measured it."""

    card: int
    reaction: int
    elapsed: int | None  # None for a card that the socket first saw in a snapshot
    round_trip: int
    lot: int
    stalled: int = 0  # how long the server may have left the card unsent or the slap unread
    trips: tuple[int, int] | None = None


class Slap(Command, frozen=True):
    socket: str
    match: str
    press: Press
    seat: int | None = None  # for a socket that acts for several


class Buzz(Command, frozen=True):
    """A slap by someone who watches the table's screen. Its times are on the store's clock."""

    socket: str
    match: str
    pressed_at: int  # as claimed
    arrived_at: int
    round_trip: int
    lot: int
    stalled: int = 0
    trips: tuple[int, int] | None = None


class ConnectScreen(Command, frozen=True):
    socket: str
    player: str


class Drew(Command, frozen=True):
    """The table's screen shows this card, and has done so since `at` on the store's clock."""

    socket: str
    match: str
    card: int
    at: int
    round_trip: int


class DropScreen(Command, frozen=True):
    """Carry on without the screen."""

    socket: str


class Person(Struct, frozen=True):
    """A name on a shared device."""

    key: int  # tells them from the others there, so that their score outlasts a change of name
    name: str
    avatar: str
    colour: int
    is_owner: bool = False  # their games are those of the account that the device is signed in to


class LineUp(Command, frozen=True):
    socket: str
    people: tuple[Person, ...]


class Nickname(Command, frozen=True):
    socket: str
    name: str


class SetAutoFlip(Command, frozen=True):
    socket: str
    on: bool


class Back(Command, frozen=True):
    socket: str


class Leave(Command, frozen=True):
    socket: str
    match: str


class Withdraw(Command, frozen=True):
    """The player wants another game, which they may have if they hold no cards and no claim to the pile."""

    player: str


class Expel(Command, frozen=True):
    """The player is banned, which counts as leaving."""

    player: str


class React(Command, frozen=True):
    socket: str
    reaction: Reaction


class Plan(Struct, frozen=True):
    """A bot's move: a slap `after` ms from the card being laid, or a flip that long into its turn."""

    seat: int
    move: Literal["flip", "slap"]
    after: int
    lot: int = 0


class Intend(Command, frozen=True):
    match: str
    pile: int
    card: int
    plans: tuple[Plan, ...]


class Begin(Command, frozen=True):
    match: str
    deal: Deal


class Void(Command, frozen=True):
    match: str
    cause: VoidCause
    reason: str = ""
    called_off: bool = False  # by whoever runs the table


class AddResults(Command, frozen=True):
    match: str
    results: tuple[SeatResult, ...]


Record = AddResults  # its name in the first release


class Sit(Command, frozen=True):
    socket: str
    player: str
    name: str
    avatar: str = ""
    is_program: bool = False


class Stand(Command, frozen=True):
    socket: str


class Configure(Command, frozen=True):
    socket: str
    setup: Setup


class AddBot(Command, frozen=True):
    socket: str
    bot: str
    name: str
    rating: int


class Remove(Command, frozen=True):
    socket: str
    player: str


class Start(Command, frozen=True):
    socket: str
    after: str | None
    match: str


class CancelStart(Command, frozen=True):
    match: str
    cause: NotStartedCause
    seat: int | None = None


class Reopen(Command, frozen=True):
    socket: str


class HandOver(Command, frozen=True):
    socket: str
    player: str


class Lock(Command, frozen=True):
    socket: str
    locked: bool


class ListTable(Command, frozen=True):
    socket: str
    listed: bool


class ResetScores(Command, frozen=True):
    pass


class CloseTable(Command, frozen=True):
    """A game in play is abandoned."""


class SetHandicap(Command, frozen=True):
    socket: str
    player: str
    ms: int


class SetLeastReaction(Command, frozen=True):
    socket: str
    ms: int


class EvenUp(Command, frozen=True):
    socket: str


class CallOff(Command, frozen=True):
    socket: str
    match: str


class Pause(Command, frozen=True):
    socket: str
    match: str
    paused: bool


class Erase(Command, frozen=True):
    """The player's account is being deleted."""

    player: str
    name: str  # what their seat is called from now on
