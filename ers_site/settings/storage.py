"""Where state is kept: the data folder when embedded, PostgreSQL with Redis on a cluster."""

import secrets
from typing import Any
from urllib.parse import urlsplit

import environ
import fontpkg
from django.core.exceptions import ImproperlyConfigured

from ers_site import folders
from ers_site.static import fingerprint
from games.redis_url import read_redis_url

from . import environment

DATA_DIR = folders.data_folder()
REDIS_URL = environment.url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0")
_database_url = environment.url(
    "DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgresql://user:password@localhost/slap"
)

try:
    REDIS = read_redis_url(REDIS_URL) if REDIS_URL else None
except ValueError as _error:
    raise ImproperlyConfigured(f"REDIS_URL {_error}") from None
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
SECRET_KEY = environment.text("SECRET_KEY") or folders.saved_key(DATA_DIR) or secrets.token_urlsafe(50)

_database: dict[str, Any] = (
    environ.Env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "slap.sqlite3"}
)
DATABASE_TIMEOUT = environment.number("ERS_DATABASE_TIMEOUT", 10, 1, 3600)  # seconds
_options: dict[str, Any]
if _database_url.startswith("postgres"):
    _pool_size = environment.number("ERS_DATABASE_CONNECTIONS", 10, 2, 1000)
    _database["ENGINE"] = "ers_site.postgres"
    # The pool's pauses between attempts keep doubling, so it soon gives up, and the next request starts anew.
    _pool = {"min_size": 1, "max_size": _pool_size, "reconnect_timeout": 3}
    _options = {"connect_timeout": 3, "pool": _pool}
else:
    # A transaction that took the write lock only at its first write would fail at once instead of waiting.
    _options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"}
DATABASES = {
    "default": {
        **_database,
        "OPTIONS": _options | _database.get("OPTIONS", {}),
        # PostgreSQL's connections go back to the pool. SQLite's stay, since a new one reads the whole schema.
        "CONN_MAX_AGE": 0 if "pool" in _options else None,
        "CONN_HEALTH_CHECKS": True,
    },
}

if "pool" not in _options:
    CELERY_DB_REUSE_MAX = 1000  # tasks

CACHES: dict[str, dict[str, Any]] = {
    "default": (
        {
            "BACKEND": "ers_site.redis_clients.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "cache",
        }
        if REDIS_URL
        else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}
    ),
}

_fonts = fontpkg.path("Lilita One").parent
STATICFILES_DIRS = [_fonts]
_apps = ("accounts", "games", "solo", "social", "tournaments")
_release = fingerprint([*(folders.ROOT / app / "static" for app in _apps), _fonts])
STATIC_URL = f"/static/{_release}/"
STATIC_ROOT = DATA_DIR / "static" / _release
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "ers_site.static.Storage"},
}
