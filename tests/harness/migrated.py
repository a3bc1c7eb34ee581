"""Databases that are migrated once in a test run, and copied for each site."""

import shutil
from urllib.parse import urlsplit

import psycopg
from filelock import FileLock

_SQLITE_FILE = "slap.sqlite3"
_POSTGRES_NAME = "slap_migrated"
_folder = None


def keep_in(folder):
    """Until this is called, every site migrates for itself. Several processes may share the folder."""
    global _folder  # noqa: PLW0603
    _folder = folder


def copy_sqlite(data_folder, migrate):
    """Give a data folder a migrated database, unless it has one. `migrate` takes a folder to work in."""
    if _folder is None or (data_folder / _SQLITE_FILE).exists():
        return
    template = _folder / _SQLITE_FILE
    with FileLock(_folder / "lock"):
        if not template.exists():
            migrate(_folder, ERS_DATA_DIR=_folder / "draft")
            (_folder / "draft" / _SQLITE_FILE).rename(template)
    data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    shutil.copy(template, data_folder)


def postgres_template(postgres_url, migrate):
    """The name of a migrated database on that server, or None."""
    if _folder is None:
        return None
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [_POSTGRES_NAME]).fetchall():
            admin.execute("DROP DATABASE IF EXISTS slap_draft")
            admin.execute("CREATE DATABASE slap_draft")
            migrate(_folder, DATABASE_URL=urlsplit(postgres_url)._replace(path="/slap_draft").geturl())
            admin.execute(f"ALTER DATABASE slap_draft RENAME TO {_POSTGRES_NAME}")
    return _POSTGRES_NAME
