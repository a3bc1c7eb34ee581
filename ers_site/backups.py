"""The embedded site's data as one ZIP file."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath

from django.db import connection
from django.db.migrations.loader import MigrationLoader

try:
    from lzma import LZMAError
except ImportError:  # Python can be built without it
    from zlib import error as LZMAError  # type: ignore[assignment]  # noqa: N812

FORMAT = 1
DATABASE, LIVE, KEY = "slap.sqlite3", "live.sqlite3", "secret_key"
_MANIFEST = "backup.json"
_LAST_BACKUP = "last_backup"  # an empty file, for its date
_ENCRYPTED = 0x1  # among the flags of a file in a ZIP archive


class BadBackup(Exception):
    """The message says what is wrong with the file."""


def has_the_database(folder: Path) -> bool:
    """Whether the site's database is the one in this data folder, and so can be backed up."""
    return Path(connection.settings_dict["NAME"]) == folder / DATABASE


def back_up(folder: Path, target: Path) -> None:
    """Safe beside a running server. `target` appears whole or not at all, readable by its owner alone."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch_name:
        scratch = Path(scratch_name)
        _copy_databases(folder, scratch)
        draft = scratch / "draft.zip"
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
            for path in (scratch / DATABASE, scratch / LIVE, folder / KEY):
                if path.exists():
                    archive.write(path, path.name)
        with draft.open("r+b") as written:  # Windows syncs only a file that is open for writing
            os.fsync(written.fileno())
        draft.replace(target)
    with suppress(OSError):
        (folder / _LAST_BACKUP).touch()


def last_made(folder: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp((folder / _LAST_BACKUP).stat().st_mtime, UTC)
    except OSError:
        return None


def _copy_databases(folder: Path, scratch: Path) -> None:
    with ExitStack() as stack:

        def connect(path: Path) -> sqlite3.Connection:
            return stack.enter_context(closing(sqlite3.connect(path, timeout=20, isolation_level=None)))

        # No match is dealt or recorded while both snapshots begin, so they agree on which are in play.
        writer = connect(folder / DATABASE)
        writer.execute("BEGIN IMMEDIATE")
        readers = {name: connect(folder / name) for name in (DATABASE, LIVE) if (folder / name).exists()}
        for reader in readers.values():
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
        writer.execute("ROLLBACK")
        for name, reader in readers.items():
            reader.backup(connect(scratch / name))


def unpack(backup: Path, scratch: Path) -> None:
    """Raises BadBackup unless the file is a whole backup that this release can read."""
    if backup.is_dir():
        raise BadBackup("it is a folder. If it is an unpacked backup, make a ZIP file of it again")
    try:
        with zipfile.ZipFile(backup) as archive:
            _extract(archive, scratch)
        for path in scratch.glob("*.sqlite3"):
            with closing(sqlite3.connect(path)) as database:
                if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise BadBackup(f"its {path.name} is damaged")
        _require_our_tables(scratch / DATABASE)
    except (
        zipfile.BadZipFile,
        LZMAError,
        zlib.error,
        sqlite3.DatabaseError,
        EOFError,
        ValueError,
    ) as error:
        raise BadBackup(f"it is damaged, or not a backup ({error})") from error
    except NotImplementedError as error:
        raise BadBackup("its compression is unknown here. Unpack it, and ZIP it with Deflate") from error


def _extract(archive: zipfile.ZipFile, scratch: Path) -> None:
    """A backup that someone unpacked and packed again has its files inside a folder."""
    # Windows PowerShell writes backslashes in the names.
    members = {PureWindowsPath(member.filename): member for member in archive.infolist()}
    manifests = [path for path in members if path.name == _MANIFEST]
    if len(manifests) > 1:
        raise BadBackup("it holds more than one backup")
    if not manifests:
        raise BadBackup(f"it is not a backup of Slap, since it has no {_MANIFEST}")
    if any(member.flag_bits & _ENCRYPTED for member in members.values()):
        raise BadBackup("it has a password. Unpack it, and ZIP it without one")
    _require_known_format(archive.read(members[manifests[0]]))
    for name in (DATABASE, LIVE, KEY):
        if member := members.get(manifests[0].with_name(name)):
            (scratch / name).touch(mode=0o600)
            with archive.open(member) as packed, (scratch / name).open("wb") as copy:
                shutil.copyfileobj(packed, copy)
        elif name == DATABASE:
            raise BadBackup(f"it is not a backup of Slap, since it has no {DATABASE}")


def _require_known_format(manifest: bytes) -> None:
    try:
        stated = json.loads(manifest)["format"]
    except (KeyError, TypeError, ValueError):
        stated = None
    if not isinstance(stated, int):
        raise BadBackup(f"its {_MANIFEST} is damaged, and does not give the format's number")
    if stated > FORMAT:
        raise BadBackup("it was made by a newer release of Slap")


def _require_our_tables(path: Path) -> None:
    """SQLite finds nothing wrong with an empty file, or with a later release's tables."""
    with closing(sqlite3.connect(path)) as database:
        has_tables = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_match'").fetchone()
        if not has_tables:
            raise BadBackup(f"its {path.name} is empty, or not Slap's database")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    known = MigrationLoader(None)
    if any(app in known.migrated_apps for app, _ in applied - {*known.disk_migrations, *_replaced(known)}):
        raise BadBackup("it was made by a newer release of Slap")


def _replaced(known: MigrationLoader) -> list[tuple[str, str]]:
    return [each for migration in known.disk_migrations.values() for each in migration.replaces]


def swap_in(unpacked: Path, folder: Path, aside: Path) -> None:
    """With no server in `folder`, put the unpacked files there. Those that they replace are moved aside."""
    aside.mkdir(mode=0o700)
    for name in (DATABASE, LIVE):
        for path in folder.glob(f"{name}*"):
            path.rename(aside / path.name)
    if (folder / KEY).exists():
        shutil.copy2(folder / KEY, aside)
    for name in (DATABASE, LIVE, KEY):
        if (unpacked / name).exists():
            (unpacked / name).replace(folder / name)
