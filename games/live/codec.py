"""How a table is written to the store, with the message that announces it."""

import msgspec
from msgspec import Raw, Struct

from games.referee.table import FORMAT, Table


class Update(Struct, array_like=True):
    """A commit as other processes hear of it. Carrying the whole table saves them from reloading."""

    version: int
    state: Raw  # left unread by the process that wrote it
    frames: list[str]  # its events, the last of which is numbered `table.seq`


_encode = msgspec.msgpack.Encoder().encode
_tables = msgspec.msgpack.Decoder(Table)
_updates = msgspec.msgpack.Decoder(Update)


def write_table(table: Table) -> bytes:
    return _encode(table)


def read_table(state: bytes | Raw) -> Table:
    table = _tables.decode(state)
    if table.format > FORMAT:
        raise ValueError(f"Table {table.code} was written by a newer release of Slap.")
    return table


def write_update(version: int, state: bytes, frames: list[str]) -> bytes:
    return _encode(Update(version, Raw(state), frames))


def read_update(message: bytes) -> Update:
    return _updates.decode(message)
