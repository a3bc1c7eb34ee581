"""The store of a single process: a SQLite file, with fan-out in memory."""

import asyncio
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from games.live.store.base import Commit, Store, StoreDown, table_channel
from games.live.store.clock import wall_ms
from games.referee import timing

FORMAT = 1

# A commit reaches the operating system before anyone is told, which survives this process being killed. It
# does not wait for the disk, which would stall every table; a power cut can lose the last moves.
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY, version INTEGER NOT NULL, deadline INTEGER, state BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, match TEXT NOT NULL, event BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS log_match ON log (match);
CREATE TABLE IF NOT EXISTS finished (match TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS leases (lease TEXT PRIMARY KEY, until INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS times (name TEXT PRIMARY KEY, at INTEGER NOT NULL);
PRAGMA user_version = {FORMAT};
"""


class EmbeddedStore(Store):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._unsaved: list[tuple[Commit, asyncio.Future[bool]]] = []

    async def open(self) -> None:
        self._database = sqlite3.connect(self._path)
        if self._column("PRAGMA user_version")[0] > FORMAT:
            self._database.close()
            raise StoreDown(f"{self._path} was written by a newer release of Slap.")
        self._database.executescript(_SCHEMA)
        await super().open()
        served_at = self._time("served")
        if served_at is not None and served_at > self.clock.now() and await self.codes():
            # The wall clock is behind the times in these tables. They resume as after any other outage.
            self.clock.follow(served_at + timing.OUTAGE + 1)

    async def close(self) -> None:
        await super().close()
        self._save()
        self._database.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreDown(f"{self._path}: {error}") from error

    def _column(self, query: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return [row[0] for row in database.execute(query, values)]

    async def load(self, code: str) -> bytes | None:
        return next(iter(self._column("SELECT state FROM tables WHERE code = ?", code)), None)

    async def codes(self) -> list[str]:
        return self._column("SELECT code FROM tables")

    async def commit(self, commit: Commit) -> bool:
        loop = asyncio.get_running_loop()
        if not self._unsaved:
            loop.call_soon(self._save)
        self._unsaved.append((commit, answer := loop.create_future()))
        return bool(await answer)

    def _save(self) -> None:
        """Commits from one turn of the loop share a transaction, so the busier it is, the less each costs."""
        unsaved, self._unsaved = self._unsaved, []
        if not unsaved:
            return
        try:
            with self._transaction() as database:
                saved = [_write(database, commit) for commit, _ in unsaved]
        except Exception as error:
            for _, answer in unsaved:
                if not answer.cancelled():
                    answer.set_exception(error)
            return
        for (commit, answer), is_saved in zip(unsaved, saved, strict=True):
            if not answer.cancelled():
                answer.set_result(is_saved)
            if is_saved:
                self._announce(table_channel(commit.code), commit.message)

    async def overdue(self, now: int) -> list[str]:
        return self._column("SELECT code FROM tables WHERE deadline <= ? ORDER BY deadline", now)

    async def log(self, match: str, last: int = 0) -> list[bytes]:
        return self._column(
            "SELECT event FROM log WHERE match = ? ORDER BY id DESC LIMIT ?", match, last or -1
        )[::-1]

    async def holds(self, match: str) -> bool:
        return bool(self._column("SELECT 1 FROM log WHERE match = ? LIMIT 1", match))

    async def finished(self) -> list[str]:
        return self._column("SELECT match FROM finished")

    async def forget(self, match: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM log WHERE match = ?", (match,))
            database.execute("DELETE FROM finished WHERE match = ?", (match,))

    async def renew(self, leases: Mapping[str, int]) -> None:
        with self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO leases VALUES (?, ?)", leases.items())

    async def lapsed(self, now: int) -> list[str]:
        return self._column("SELECT lease FROM leases WHERE until <= ?", now)

    async def release(self, lease: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM leases WHERE lease = ?", (lease,))

    async def count_leases(self) -> int:
        return int(self._column("SELECT count(*) FROM leases")[0])

    async def check_in(self, now: int) -> int | None:
        last = self._time("served")
        with self._transaction() as database:
            database.execute("INSERT OR IGNORE INTO times VALUES ('born', ?)", (now,))
            database.execute("INSERT OR REPLACE INTO times VALUES ('served', ?)", (now,))
        return last

    async def created_at(self) -> int | None:
        return self._time("born")

    async def set_clock(self) -> None:
        self.clock.follow(wall_ms())

    def _time(self, name: str) -> int | None:
        return next(iter(self._column("SELECT at FROM times WHERE name = ?", name)), None)

    async def publish(self, channel: str, message: bytes) -> None:
        self._announce(channel, message)

    def _announce(self, channel: str, message: bytes) -> None:
        if channel in self._listeners:
            self._post(channel, message)

    async def subscribed(self, channels: Sequence[str]) -> set[str]:
        return {channel for channel in channels if channel in self._listeners}

    async def count_subscribed(self, prefix: str) -> int:
        return sum(channel.startswith(prefix) for channel in self._listeners)

    def _listen(self, channel: str) -> None:
        self._post(channel, None)


def _write(database: sqlite3.Connection, commit: Commit) -> bool:
    if not _swap(database, commit):
        return False
    for event in commit.log:
        database.execute("INSERT INTO log (match, event) VALUES (?, ?)", (commit.match, event))
    if commit.finished:
        database.execute("INSERT OR IGNORE INTO finished VALUES (?)", (commit.match,))
    return True


def _swap(database: sqlite3.Connection, commit: Commit) -> bool:
    """Replace the table's row, if that is still at the version before."""
    new, old = (commit.version, commit.deadline, commit.state), (commit.code, commit.version - 1)
    if commit.state is None and commit.version == 1:  # it closed as it was made
        return not database.execute("SELECT 1 FROM tables WHERE code = ?", (commit.code,)).fetchone()
    if commit.state is None:
        written = database.execute("DELETE FROM tables WHERE code = ? AND version = ?", old)
    elif commit.version == 1:
        written = database.execute("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?)", (commit.code, *new))
    else:
        written = database.execute(
            "UPDATE tables SET version = ?, deadline = ?, state = ? WHERE code = ? AND version = ?", new + old
        )
    return written.rowcount == 1
