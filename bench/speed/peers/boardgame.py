"""boardgame.io, spoken to in socket.io's own frames."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import psutil

from bench.line import Frame, Line
from bench.speed.peers import node_server
from bench.speed.rhythm import SEATS, Log, Rhythm

_EVENT = b"42/slap,"


class PeerSeat:
    rhythm: Rhythm

    def __init__(self, match: str, seat: int) -> None:
        self.line = Line(self._hear)
        self.synced: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()
        self._match, self._seat = match, str(seat)
        self._state = 0

    def _emit(self, *event: object) -> None:
        self.line.write(_EVENT + msgspec.json.encode(event))

    def _hear(self, text: bytes) -> None:
        if text.startswith(_EVENT):
            kind, _, said, *_ = msgspec.json.decode(text[len(_EVENT) :])
            if kind == "update":
                self._state = said["_stateID"]
                self.rhythm.receive(said["G"])
            elif kind == "sync":
                self.synced.set_result(said["state"]["G"])
        elif text == b"2":
            self.line.write(b"3")
        elif text.startswith(b"0"):
            self.line.write(b"40/slap,")
        elif text.startswith(b"40"):
            self._emit("sync", self._match, self._seat, None, SEATS)

    def _move(self, name: str) -> None:
        action = {"type": "MAKE_MOVE", "payload": {"type": name, "args": [], "playerID": self._seat}}
        self._emit("update", action, self._state, self._match, self._seat)

    def flip(self) -> None:
        self._move("flip")

    def slap(self, reaction: float) -> None:
        """The first to arrive wins, and the others are dropped as stale."""
        self._move("slap")

    def collect(self) -> None:
        self._move("collect")


class Peer:
    def __init__(self, pid: int, port: int) -> None:
        self.processes = [psutil.Process(pid)]
        self._url = f"http://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"

    async def open_table(self, log: Log) -> Rhythm:
        match = secrets.token_hex(6)
        seats = [PeerSeat(match, seat) for seat in range(SEATS)]
        rhythm = Rhythm(seats, log)
        for seat in seats:
            seat.rhythm = rhythm
            await seat.line.open(self._url)
            board = await seat.synced
        rhythm.begin(board)
        return rhythm

    async def begin(self) -> None:
        pass


@contextmanager
def boardgame() -> Iterator[Peer]:
    with node_server("boardgame.cjs") as (pid, port):
        yield Peer(pid, port)
