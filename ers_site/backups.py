"""The embedded site's data as one ZIP file."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import ExitStack, closing
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

FORMAT = 1
DATABASE, LIVE, KEY = "slap.sqlite3", "live.sqlite3", "secret_key"
_MANIFEST = "backup.json"


class BadBackup(Exception):
    """The message says what is wrong with the file."""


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
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(target)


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
    try:
        with zipfile.ZipFile(backup) as archive:
            if json.loads(archive.read(_MANIFEST))["format"] > FORMAT:
                raise BadBackup("it was made by a newer release of Slap")
            for name in {DATABASE} | ({LIVE, KEY} & set(archive.namelist())):
                Path(archive.extract(name, scratch)).chmod(0o600)
        for path in scratch.glob("*.sqlite3"):
            with closing(sqlite3.connect(path)) as database:
                if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise BadBackup(f"its {path.name} is damaged")
        _require_our_tables(scratch / DATABASE)
    except (zipfile.BadZipFile, zlib.error, sqlite3.DatabaseError, EOFError) as error:
        raise BadBackup(f"it is damaged, or not a backup ({error})") from error
    except (KeyError, TypeError, ValueError) as error:
        raise BadBackup("it is not a backup of Slap") from error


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
