"""Scripted players."""

import asyncio
import itertools
from collections.abc import Callable

import msgspec

from bench.line import Frame, Line
from games.rules.patterns import Pattern, patterns_on

_numbers = itertools.count(1)


def later(ms: float, then: Callable[[], object]) -> None:
    asyncio.get_running_loop().call_later(ms / 1000, then)


class Player:
    """Follows a table and answers its probes. A subclass decides how to play, in `see`."""

    line: Line

    def __init__(self, url: str, session: str | None) -> None:
        number = next(_numbers)
        self.url = url
        self.session = session
        # A site that is told of one proxy takes each player to be at an address of their own.
        self.address = f"127.1.{number // 256 % 256}.{number % 256}"
        self.me: str | None = None
        self.room: Frame = {"seats": []}
        self.match: str | None = None
        self.board: Frame = {}
        self.is_over = False
        self.changed = asyncio.Event()

    @property
    def seat(self) -> int | None:
        return next((n for n, seat in enumerate(self.room["seats"]) if seat["player"] == self.me), None)

    async def connect(self, path: str) -> None:
        headers = {"Cookie": f"sessionid={self.session or ''}", "X-Forwarded-For": self.address}
        self.line = Line(self._hear)
        await self.line.open(self.url + path, headers)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    def _hear(self, text: bytes) -> None:
        frame = msgspec.json.decode(text)
        kind = frame["type"]
        if kind == "probe":
            self.answer(frame["probe"])
            return
        if kind == "snapshot":
            view = frame["view"]
            match = view["match"] or {"id": None, "board": {}, "ending": None}
            self.me, self.room, self.match, self.board = (
                frame["me"],
                view["room"],
                match["id"],
                match["board"],
            )
            self.is_over = match["ending"] is not None
        elif kind == "dealt":
            self.match, self.is_over = frame["match"], False
        elif kind == "over":
            self.is_over = True
        self.board = frame.get("board", self.board)
        self.room = frame.get("room", self.room)
        self.see(frame)
        self.changed.set()

    def answer(self, probe: str) -> None:
        self.line.send("pong", probe=probe)

    def see(self, frame: Frame) -> None:
        pass

    def patterns(self) -> tuple[Pattern, ...]:
        return patterns_on(self.board["pile"], self.room["setup"]["rules"]["patterns"])

    def flip(self) -> None:
        self.line.send("flip", match=self.match, pile=self.board["piles"], card=self.board["laid"])

    def flip_if_turn(self) -> None:
        if self.board.get("turn_ends") and self.board["turn"] == self.seat:
            self.flip()

    def slap_after(self, reaction: float, claim: float | None = None) -> None:
        """Like a browser, it reports when the hand came down, however late its own code then runs."""
        slap = {
            "match": self.match,
            "card": self.board["laid"],
            "reaction": reaction if claim is None else claim,
        }
        later(reaction, lambda: self.line.send("slap", **slap))
