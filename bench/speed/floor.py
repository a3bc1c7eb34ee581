"""The floor: bare Daphne or Uvicorn, as its own command starts it, with no game."""

import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import psutil

from bench.line import Line
from bench.speed.rhythm import SEATS, Log, Rhythm
from games.referee.events import CardLaid
from games.referee.public import Board
from tests.harness.process import Process, free_port
from tests.harness.sites import ROOT

# Each server's flags, and what it logs once it is ready.
_SERVERS = {
    "daphne": ("--bind 127.0.0.1", "Listening on"),
    "uvicorn": ("--host 127.0.0.1 --lifespan off --ws websockets-sansio", "running on"),
}
_NOW = 1_800_000_000_000
# A frame of ours in mid-game, whose pile has no pattern.
_BOARD = Board(
    100, 20, ("2C", "5D", "9H", "3S"), 0, (25,) * SEATS, 0, _NOW, None, None, 0, (0,) * SEATS, (), ()
)
_FRAME = msgspec.json.encode(CardLaid(0, False, _BOARD, seq=150, at=_NOW))


class FloorSeat:
    rhythm: Rhythm

    def __init__(self) -> None:
        self.line = Line(lambda text: self.rhythm.receive(msgspec.json.decode(text)["board"]))

    def flip(self) -> None:
        self.line.write(_FRAME)

    def slap(self, reaction: float) -> None:
        raise AssertionError("The floor's pile has no pattern.")

    def collect(self) -> None:
        raise AssertionError("The floor's pile is never due.")


class Floor:
    def __init__(self, pid: int, port: int) -> None:
        self.processes = [psutil.Process(pid)]
        self._url = f"http://127.0.0.1:{port}/"

    async def open_table(self, log: Log) -> Rhythm:
        seats, name = [FloorSeat() for _ in range(SEATS)], secrets.token_hex(6)
        rhythm = Rhythm(seats, log)
        for seat in seats:
            seat.rhythm = rhythm
            await seat.line.open(self._url + name)
        rhythm.begin(msgspec.to_builtins(_BOARD))
        return rhythm

    async def begin(self) -> None:
        pass


@contextmanager
def floor(server_name: str) -> Iterator[Floor]:
    port, (flags, ready) = free_port(), _SERVERS[server_name]
    command = [sys.executable, "-m", server_name, *flags.split(), "--port", str(port)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Process([*command, "bench.speed.relay:application"], Path(folder, "log"), cwd=ROOT) as server,
    ):
        server.wait_for(ready)
        yield Floor(server.pid, port)
