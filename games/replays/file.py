"""The replay's format."""

import json
import re
import zlib
from typing import Annotated, TypeVar

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct

from games.referee import timing
from games.referee.events import ReplayEvent
from games.referee.setup import Kind, Setup
from games.rules.deal import Deal

# A change that an older release could not read needs a new number, and `read` must still open the old ones.
# Format 2 has points and handicaps. A game with neither is still written as format 1.
FORMAT = 2
MEBIBYTE = 1024 * 1024
MAX_BYTES = 256 * MEBIBYTE

# A tiny value costs far more memory than it does bytes, so their number is limited along with the size.
_BYTES_A_VALUE = 16
_GZIP_MARK = b"\x1f\x8b"
GZIP_WINDOW = 16 + zlib.MAX_WBITS

T = TypeVar("T")


class Unreadable(ValueError):
    """A file that is no replay that this release can open. The message says why."""


class Margins(Struct, frozen=True):
    """What slaps were judged by, in milliseconds. With these a replay still verifies after they are tuned."""

    slack: int
    allowance_cap: int
    spill_over: int
    late_slaps: int


class ReplayFile(Struct, kw_only=True):
    """Everything that viewers were shown, with the deal that they were not. It names seats, never people."""

    format: int
    match: str
    kind: Kind
    setup: Setup
    margins: Margins = Margins(timing.SLACK, timing.ALLOWANCE_CAP, timing.SPILL_OVER, timing.LATE_SLAPS)
    deal: Deal
    bots: tuple[Annotated[str, Meta(max_length=20)] | None, ...]  # for each seat, its bot's level
    events: list[ReplayEvent]


class _Version(Struct):
    format: Annotated[int, Meta(ge=1)]


class _Outline(ReplayFile, kw_only=True):
    """Events are decoded one by one: a single long call would hold up every table in the process."""

    events: list[Raw]  # type: ignore[assignment]


_versions = msgspec.json.Decoder(_Version)
_outlines = msgspec.json.Decoder(_Outline)
_events: msgspec.json.Decoder[ReplayEvent] = msgspec.json.Decoder(ReplayEvent)


def read(raw: bytes, limit: int = MAX_BYTES) -> ReplayFile:
    """The replay in a file, gzipped or not, however an editor saved it. Raises only Unreadable."""
    text = _utf8(_unpack(raw, limit))
    if text.count(b",") > limit // _BYTES_A_VALUE:
        raise Unreadable(_("The file is too large: it holds too many values."))
    version = _decode(_versions, text).format
    if version > FORMAT:
        message = _("This replay has format %(found)d, and this release of Slap reads up to %(known)d.")
        raise Unreadable(message % {"found": version, "known": FORMAT} + " " + _("It needs a newer release."))
    outline = _decode(_outlines, text)
    events = [_decode(_events, event, f"$.events[{index}]") for index, event in enumerate(outline.events)]
    fields = msgspec.structs.asdict(outline)
    fields["events"] = events
    return ReplayFile(**fields)


def _unpack(raw: bytes, limit: int) -> bytes:
    """The file without its gzip wrapping, if it has one. No more than `limit` bytes are ever inflated."""
    inflater = zlib.decompressobj(GZIP_WINDOW) if raw.startswith(_GZIP_MARK) else None
    try:
        plain = inflater.decompress(raw, limit + 1) if inflater else raw
    except zlib.error:
        raise Unreadable(_("The file's gzip data is damaged. Download it again.")) from None
    if len(plain) > limit:
        raise too_large(limit)
    if inflater and not inflater.eof:
        raise _cut_short()
    return plain


def too_large(limit: int) -> Unreadable:
    return Unreadable(_("The file is too large: the limit is %(limit)d MiB.") % {"limit": limit // MEBIBYTE})


def _cut_short() -> Unreadable:
    return Unreadable(_("The file is cut short. Download it again."))


def _utf8(raw: bytes) -> bytes:
    # Line ends are white space to JSON, so they need none of `decode_text`'s tidying, slow at this size.
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        if "truncated" in error.reason or "end of data" in error.reason:
            raise _cut_short() from None
        raise Unreadable(_("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.")) from None
    if not text or text.isspace():
        raise Unreadable(_("The file is empty."))
    return raw if encoding == "utf-8" else text.encode()


def _decode(decoder: msgspec.json.Decoder[T], text: bytes | Raw, path: str = "$") -> T:
    try:
        return decoder.decode(text)
    except msgspec.ValidationError as error:
        cause, _at, place = str(error).partition(" - at `$")
        place = path + place.rstrip("`")
        cause = cause[:200] if place == "$" else f"{cause[:200]} ({place})"
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise _cut_short() from None
        cause = re.sub(r"\(byte (\d+)\)", lambda at: _line(bytes(text), int(at[1])), str(error))
    except RecursionError:
        cause = _("its values are nested too deeply")
    raise Unreadable(_("This is not a Slap replay: %(cause)s.") % {"cause": cause})


def _line(text: bytes, offset: int) -> str:
    return _("(line %(line)d)") % {"line": text.count(b"\n", 0, offset) + 1}
