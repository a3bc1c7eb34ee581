"""All that the browser needs to play a replay.

The costly part is prepared once, with no names in it. It is a gzip stream that stops just before the seats,
so each request has only to compress its own few names and the end of the stream.
"""

import hashlib
import io
import struct
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from games.referee.events import ReplayEvent
from games.referee.public import Presence, Room, SeatView, View
from games.replays import file
from games.replays.analysis import Study, study
from games.rules.cards import Card

_PRESENT = Presence(connected=True, away=False, gone=False, round_trip=0, lagging=False)
_SEATS = b'"seats":'
_MADE_BY = ("referee", "replays", "rules", "stats")
_Named = tuple[str, int | None, str, int | None, bool]  # name, rating, avatar, colour, is a program


class Show(Struct):
    """No lasting format: only this release's own pages read it."""

    events: list[ReplayEvent]
    removed: tuple[Card, ...]
    study: Study
    start: View  # the table before the deal; it comes last because it has the seats


class _Header(Struct):
    """The first line of a prepared replay, with what it takes to finish the stream that follows."""

    checksum: int
    size: int
    bots: tuple[str | None, ...]
    after_seats: str


class Gzipped(NamedTuple):
    """One gzip stream: what is left to read of `start`, and then `end`."""

    start: BinaryIO
    end: bytes = b""


@cache
def version() -> str:
    """Changes with the code that prepares replays, so that no release is handed another's."""
    games = Path(__file__).parents[1]
    sources = sorted(path for package in _MADE_BY for path in (games / package).glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def prepare(replay: file.ReplayFile) -> bytes:
    start = View("", replay.kind, "waiting", 0, Room(None, replay.setup, (), False, 0), None)
    show = msgspec.json.encode(Show(replay.events, replay.deal.removed, study(replay), start))
    cut = show.rindex(_SEATS + b"[]") + len(_SEATS)
    before, after = memoryview(show)[:cut], show[cut:].removeprefix(b"[]")
    seam = _Header(zlib.crc32(before), len(before), replay.bots, after.decode())
    packer = zlib.compressobj(wbits=file.GZIP_WINDOW)
    # A full flush ends on a whole byte, where blocks from another compressor may follow.
    return msgspec.json.encode(seam) + b"\n" + packer.compress(before) + packer.flush(zlib.Z_FULL_FLUSH)


def prepare_stored(raw: bytes) -> bytes:
    return prepare(file.read(raw))


def with_names(prepared: BinaryIO | bytes, players: Sequence[_Named] = ()) -> Gzipped:
    """Without `players`, the seats are numbered from 1."""
    stream = io.BytesIO(prepared) if isinstance(prepared, bytes) else prepared
    seam = msgspec.json.decode(stream.readline(), type=_Header)
    named = players or [
        (bot.title() if bot else _("Seat %(seat)d") % {"seat": seat + 1}, None, "", None, False)
        for seat, bot in enumerate(seam.bots)
    ]
    seats = [
        SeatView(
            f"seat-{seat}",
            name,
            seam.bots[seat],
            rating,
            0,
            _PRESENT,
            avatar=avatar,
            colour=colour,
            program=program,
        )
        for seat, (name, rating, avatar, colour, program) in enumerate(named)
    ]
    rest = msgspec.json.encode(seats) + seam.after_seats.encode()
    trailer = struct.pack("<II", zlib.crc32(rest, seam.checksum), seam.size + len(rest))
    return Gzipped(stream, zlib.compress(rest, wbits=-zlib.MAX_WBITS) + trailer)
