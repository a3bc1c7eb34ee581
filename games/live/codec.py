"""How a table is written to the store, with the message that announces it.

During a rolling upgrade a process meets tables of the next release. It hands on the fields that it does not
know, and leaves alone a table that it cannot read.
"""

from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import astuple, replace

from games.live.store.base import StoreDown
from games.referee.table import FORMAT, Table


class NewerTable(StoreDown):
    """Only a newer release can read this table. To this process, it is out of reach."""


class Update(Struct, array_like=True):
    """A commit as other processes hear of it. Carrying the whole table saves them from reloading."""

    version: int
    state: Raw  # left unread by the process that wrote it
    frames: list[str]  # its events, the last of which is numbered `table.seq`


_encode = msgspec.msgpack.Encoder().encode
_tables = msgspec.msgpack.Decoder(Table)
_updates = msgspec.msgpack.Decoder(Update)


def write_table(table: Table) -> bytes:
    if table.as_stored is None:
        return _encode(table)
    stored = msgspec.msgpack.decode(table.as_stored)
    return _encode(
        _with_unknown_fields(replace(table, as_stored=None), _tables.decode(table.as_stored), stored)
    )


def read_table(state: bytes | Raw) -> Table:
    try:
        table = _tables.decode(state)
    except msgspec.ValidationError as error:
        raise NewerTable(f"A table was written by a newer release of Slap ({error}).") from None
    if table.format > FORMAT:
        raise NewerTable(f"Table {table.code} was written by a newer release of Slap.")
    if len(state) > len(_encode(table)):
        table.as_stored = bytes(state)
    return table


def _with_unknown_fields(new: Any, old: Any, stored: Any) -> Any:
    """`new`, with what `stored` has beyond `old`, which is as much of `stored` as this release could read.

    A part keeps them while it is the same thing: the same seat or match, or else a value that is unchanged.
    """
    if new == old and isinstance(new, Struct) and not new.__struct_config__.array_like:
        return stored
    if isinstance(new, list | tuple) and isinstance(old, list | tuple):
        earlier = list(zip(old, stored, strict=True))
        return [
            next((_with_unknown_fields(item, *pair) for pair in earlier if _is_same(item, pair[0])), item)
            for item in new
        ]
    if isinstance(new, Struct) and _is_same(new, old):
        known = astuple(new)
        parts = list(map(_with_unknown_fields, known, astuple(old), stored))
        return [*parts, *known[len(parts) :], *stored[len(known) :]]
    return new


def _is_same(new: Any, old: Any) -> bool:
    """The first field of a struct that is stored by position says which one it is."""
    if not isinstance(new, Struct) or type(new) is not type(old):
        return False
    return bool(astuple(new)[0] == astuple(old)[0] if new.__struct_config__.array_like else new == old)


def write_frame(frame: Struct) -> str:
    """As a socket sends it."""
    return msgspec.json.encode(frame).decode()


def write_update(version: int, state: bytes, frames: list[str]) -> bytes:
    return _encode(Update(version, Raw(state), frames))


def read_update(message: bytes) -> Update:
    return _updates.decode(message)
