"""A table under the referee, with a clock that only the test moves."""

from games.referee import commands, referee
from games.referee.setup import Setup
from games.referee.table import Seat, Starting, Table
from games.referee.view import view
from games.rules.deal import Deal
from games.rules.house import CLASSIC

PACE = 800
TURN = 5000
COUNTDOWN = 3000


def setup(rules=CLASSIC):
    return Setup(rules, "normal", PACE, TURN, COUNTDOWN)


class Scene:
    """Seat N is player "N" on socket "sN"."""

    def __init__(self, table):
        self.table = table
        self.now = 1_000_000
        self.events = []

    @classmethod
    def dealt(cls, *hands, rules=CLASSIC, kind="ranked", bots=(), handicaps=()):
        seats = [Seat(str(n), f"Name {n}", "pip" if n in bots else None) for n in range(len(hands))]
        for seat, handicap in zip(seats, handicaps, strict=False):
            seat.handicap = handicap
        scene = cls(Table("CODE", kind, setup(rules), seats, starting=Starting("M", 0)))
        scene.do(commands.Begin("M", Deal(tuple(tuple(hand.split()) for hand in hands), (), 0)))
        return scene

    @classmethod
    def playing(cls, *hands, lags=(), **options):
        """Just after the countdown, with seat 0 to flip. `lags` are round trips."""
        scene = cls.dealt(*hands, **options)
        for number, seat in enumerate(scene.table.seats):
            if not seat.bot:
                scene.connect(number)
        for number, lag in enumerate(lags):
            scene.do(commands.Measure(f"s{number}", lag))
        scene.wait(COUNTDOWN)
        return scene

    @property
    def view(self):
        return view(self.table)

    @property
    def board(self):
        return self.view.match.board

    @property
    def taking(self):
        return self.view.match.taking

    def do(self, command):
        self.table, events = referee.apply(self.table, command, self.now)
        self.events += events
        return events

    def wait(self, ms):
        """Let time pass, with every timer firing on time."""
        end = self.now + ms
        while self.table.deadline is not None and self.table.deadline <= end:
            self.now = max(self.now, self.table.deadline)
            self.do(commands.Tick())
        self.now = end

    def connect(self, seat, socket=None):
        return self.do(commands.Connect(socket or f"s{seat}", str(seat), f"Name {seat}"))

    def flip(self, seat=None):
        seat = self.board.turn if seat is None else seat
        return self.do(commands.Flip(f"s{seat}", self.table.match.id, self.board.piles, self.board.laid))

    def lay(self, count=1):
        """Flip promptly until this many more cards are down, and stop the clock as the last one lands."""
        target = self.board.laid + count
        while self.board.laid < target:
            laid = self.board.laid
            self.flip()
            while self.board.laid == laid:
                self.wait(self.table.deadline - self.now)

    def laid_at(self, card):
        return next(event.at for event in self.seen("card") if event.board.laid == card)

    def slap(self, seat, reaction, *, card=None, claim=None, lot=0):
        """The seat reacts to a card in this many ms. Time runs on until its slap has crossed its lag."""
        card = card or self.board.laid
        lag = self.table.seats[seat].round_trip
        self.wait(max(0, self.laid_at(card) + reaction + lag - self.now))
        elapsed = self.now - self.laid_at(card)
        press = commands.Press(card, reaction if claim is None else claim, elapsed, lag, lot)
        return self.do(commands.Slap(f"s{seat}", self.table.match.id, press))

    def seen(self, kind):
        return [event for event in self.events if event.__struct_config__.tag == kind]

    def scores(self):
        return [(slap.seat, slap.score) for slap in self.taking.slaps]
