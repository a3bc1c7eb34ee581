"""Where state is kept: the data folder when embedded, PostgreSQL with Redis on a cluster."""

import re
import secrets
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from ers_site import folder, install
from ers_site.fingerprint import fingerprint

from . import environment

DATA_DIR = folder.location()
REDIS_URL = environment.url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0")
_database_url = environment.url(
    "DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgresql://user:password@localhost/slap"
)

# The client would take any other path for database 0, which may be another site's.
if not re.fullmatch(r"/?[0-9]*", urlsplit(REDIS_URL).path):
    raise ImproperlyConfigured("REDIS_URL must end in a database's number, such as redis://localhost:6379/0.")
# With no path, SQLite would give each connection an empty database in memory.
if _database_url.startswith("sqlite") and urlsplit(_database_url).path.strip("/") in ("", ":memory:"):
    raise ImproperlyConfigured("DATABASE_URL must name a file, such as sqlite:////absolute/path.")
if REDIS_URL and not _database_url.startswith("postgres"):
    raise ImproperlyConfigured("REDIS_URL is set, so DATABASE_URL must name a PostgreSQL database to share.")
if REDIS_URL and not environment.text("SECRET_KEY"):
    raise ImproperlyConfigured(
        "REDIS_URL is set, so SECRET_KEY must be set, to the same value in every process."
    )

# Loading the settings writes nothing. `ers` saves a key before any command that may sign something, so only
# the likes of `ers judge` are left with the throwaway one.
SECRET_KEY = environment.text("SECRET_KEY") or folder.saved_key(DATA_DIR) or secrets.token_urlsafe(50)

_database: dict[str, Any] = (
    environ.Env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "slap.sqlite3"}
)
_options: dict[str, Any]
if _database_url.startswith("postgres"):
    _pool_size = environment.number("ERS_DATABASE_CONNECTIONS", 10, 2, 1000)
    # Short waits: a page soon says that the database is down, and the pool soon finds that it is back.
    _pool = {"min_size": 1, "max_size": _pool_size, "timeout": 2, "reconnect_timeout": 3}
    _options = {"connect_timeout": 5, "pool": _pool}
else:
    # A transaction that took the write lock only at its first write would fail at once instead of waiting.
    _options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"}
DATABASES = {
    "default": {
        **_database,
        "OPTIONS": _options | _database.get("OPTIONS", {}),
        # Under ASGI each request has its own thread, which would strand a persistent connection.
        "CONN_MAX_AGE": 0,
        "CONN_HEALTH_CHECKS": True,
    },
}

CACHES: dict[str, dict[str, Any]] = {
    "default": (
        {
            "BACKEND": "ers_site.caching.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "cache",
        }
        if REDIS_URL
        else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}
    ),
}

_release = fingerprint(install.ROOT / app / "static" for app in ("accounts", "games"))
STATIC_URL = f"/static/{_release}/"
STATIC_ROOT = DATA_DIR / "static" / _release
