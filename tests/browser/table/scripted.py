"""A stand-in for a table's socket, which sends a page exactly the frames that a test wants."""

from msgspec.structs import replace
from playwright.sync_api import expect

from games.live import codec
from games.referee import events
from games.referee.public import Board, MatchView, Presence, Room, ScoredSlap, SeatView, Taking, View
from games.referee.setup import Setup, usual_policy
from games.rules.house import CLASSIC
from games.sockets import protocol

NOW = 1_000_000
MATCH = "first"
PRESENT = Presence(connected=True, away=False, gone=False, round_trip=24, lagging=False)
NAMES = ("Ace", "Blue", "Clover", "Deuce", "Ember", "Flint", "Gale", "Haze", "Ivory", "Jet")


def scored(seat, score, card=0):
    return ScoredSlap(seat, card, score, score + 24, 24, 49, score, score + 24, None)


class Booth:
    """A page whose sockets go to the table that is using it."""

    def __init__(self, page):
        self.page = page
        self.table = None
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        page.route_web_socket("**/ws/t/*/", lambda socket: self.table and self.table.accept(socket))

    def clear(self):
        """Leave nothing for the next test, and return the exceptions and breaches of the CSP in this one."""
        self.table = None
        self.page.evaluate("localStorage.clear()")
        self.page.goto("/static/games/site/icon.svg")
        faults, self.faults = self.faults, []
        return faults


class ScriptedTable:
    """Frames are built from the protocol's own shapes, and requests are read by its own decoder."""

    def __init__(self, booth, seats=2, me="0", rules=CLASSIC, names=NAMES, kind="private", **board):
        booth.table = self
        self.page = booth.page
        self.kind = kind
        self.me = me
        self.seq = 1
        self.sockets = []
        self.requests = []
        players = tuple(SeatView(str(seat), names[seat], None, None, 0, PRESENT) for seat in range(seats))
        self.room = Room("0", Setup(rules, "normal", 800, 5000, 3000), players, False, 5)
        fresh = Board(0, 0, (), 0, (52 // seats,) * seats, 0, NOW + 5000, None, None, 0, (0,) * seats, (), ())
        self.board = replace(fresh, **board)

    def accept(self, socket):
        self.sockets.append(socket)
        socket.on_message(lambda text: self.requests.append(protocol.read(text)))
        self.snapshot()

    def open(self, url):
        self.page.goto(url)
        expect(self.page.locator("[data-table]")).to_have_attribute("data-state", "playing")
        self.settle()
        return self

    def send(self, frame):
        self.sockets[-1].send(codec.write_frame(frame))

    def snapshot(self):
        match = MatchView(MATCH, self.board, None, None, None, None)
        view = View("TABLE", self.kind, "playing", self.seq, self.room, match, usual_policy(self.kind))
        self.send(protocol.Snapshot(protocol.VERSION, NOW, self.me, view))

    def number(self, event):
        self.seq += 1
        return replace(event, seq=self.seq, at=NOW)

    def tell(self, event):
        self.send(self.number(event))
        self.settle()

    def move(self, **changes):
        self.board = replace(self.board, **changes)
        return self.board

    def laying(self, card, seat=1, **changes):
        board = self.move(laid=self.board.laid + 1, pile=(*self.board.pile, card), **changes)
        return events.CardLaid(seat, False, board)

    def lay(self, cards, **changes):
        for card in cards.split():
            self.tell(self.laying(card, **changes))

    def give(self, *slaps, patterns=("pair",)):
        """The pile goes to the first of the slaps."""
        board = self.board
        taking = Taking(slaps[0].seat, "slap", board.laid, board.pile, board.burned, patterns, slaps)
        self.tell(events.PileTaken(taking, self.move(pile=(), burned=0, piles=board.piles + 1)))

    def set_presence(self, seat, **changes):
        self.tell(events.PresenceChanged(seat, replace(PRESENT, **changes)))

    def settle(self):
        """Wait until the page has drawn all that it was sent, and all that it sent has arrived."""
        pong = protocol.Pong(f"settle-{len(self.requests)}")
        self.send(protocol.Probe(pong.probe))
        self.until(lambda: pong in self.requests)

    def until(self, condition):
        for _ in range(2000):
            if condition():
                return
            self.page.wait_for_timeout(5)
        raise AssertionError(f"It never happened. The page sent {self.requests}")

    def sent(self):
        """Every request so far, apart from the answers to probes."""
        self.settle()
        return [request for request in self.requests if not isinstance(request, protocol.Pong)]
