"""Colyseus, spoken to in its own frames: a code, then the message's type and body in MessagePack."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import msgspec
import psutil

from bench.line import Frame, Line
from bench.speed.peers import node_server
from bench.speed.rhythm import SEATS, Log, Rhythm

_JOIN, _DATA = b"\x0a", b"\x0d"
_BOARD, _DEALT, _FLIP, _SLAP, _COLLECT = (
    _DATA + msgspec.msgpack.encode(name) for name in ("board", "dealt", "flip", "slap", "collect")
)


class PeerSeat:
    rhythm: Rhythm

    def __init__(self) -> None:
        self.line = Line(self._hear)
        self.dealt: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()

    def _hear(self, data: bytes) -> None:
        if data.startswith(_BOARD):
            self.rhythm.receive(msgspec.msgpack.decode(data[len(_BOARD) :]))
        elif data.startswith(_DEALT):
            self.dealt.set_result(msgspec.msgpack.decode(data[len(_DEALT) :]))
        elif data.startswith(_JOIN):
            self.line.write_binary(_JOIN)

    def flip(self) -> None:
        self.line.write_binary(_FLIP)

    def slap(self, reaction: float) -> None:
        """The first to arrive wins, and the others find no pattern."""
        self.line.write_binary(_SLAP)

    def collect(self) -> None:
        self.line.write_binary(_COLLECT)


class Peer:
    def __init__(self, pid: int, port: int) -> None:
        self.processes = [psutil.Process(pid)]
        self._url = f"http://127.0.0.1:{port}"
        self._opener = build_opener(ProxyHandler({}))

    def _reserve_seat(self, path: str) -> Frame:
        with self._opener.open(Request(f"{self._url}/matchmake/{path}", b"{}")) as answer:
            reservation: Frame = json.load(answer)
        return reservation

    async def open_table(self, log: Log) -> Rhythm:
        seats, path = [PeerSeat() for _ in range(SEATS)], "create/slap"
        rhythm = Rhythm(seats, log)
        for seat in seats:
            seat.rhythm = rhythm
            place = await asyncio.to_thread(self._reserve_seat, path)
            process, room = place["room"]["processId"], place["room"]["roomId"]
            await seat.line.open(f"{self._url}/{process}/{room}?sessionId={place['sessionId']}")
            board, path = await seat.dealt, f"joinById/{room}"
        rhythm.begin(board)
        return rhythm

    async def begin(self) -> None:
        pass


@contextmanager
def colyseus() -> Iterator[Peer]:
    with node_server("colyseus.cjs") as (pid, port):
        yield Peer(pid, port)
