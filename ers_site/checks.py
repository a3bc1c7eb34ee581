"""Checks of the settings, Redis and the database, for `ers check` and for a process that is starting."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import redis
from celery import Celery
from django.conf import settings
from django.core import checks
from django.db import Error, connections

from ers_site import redis_clients
from ers_site.processes.worker import QUEUES
from ers_site.settings.tasks import redis_broker
from games.live.store.base import Commit, table_channel
from games.live.store.redis import RedisStore
from games.outages import OUTAGES, first_line
from games.redis_url import RedisAddress, read_redis_url

if TYPE_CHECKING:
    from ers_site.postgres.base import DatabaseWrapper


def check_settings(**_: Any) -> list[checks.CheckMessage]:
    """Settings that are well formed, and yet must not be run with."""
    return list(_unsafe_settings())


def _unsafe_settings() -> Iterator[checks.Error]:
    key, is_public = settings.SECRET_KEY, settings.SECURE_SSL_REDIRECT
    shortest = 50 if is_public else 16
    if len(key) < shortest or len(set(key)) < 5 or key.startswith("django-insecure-"):
        yield checks.Error(
            "SECRET_KEY could be guessed.",
            f"Use {shortest} or more random characters, such as the output of `openssl rand -hex 32`.",
            id="ers.E001",
        )
    if is_public and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        yield checks.Error(
            "ERS_PUBLIC_URL is https, but Slap itself speaks only HTTP.",
            "Set ERS_TRUSTED_PROXIES to the number of proxies in front of it.",
            id="ers.E002",
        )
    if is_public and "*" in settings.ALLOWED_HOSTS:
        yield checks.Error(
            "ERS_ALLOWED_HOSTS lets a public site answer to any name.", "List the names.", id="ers.E003"
        )


def postgres() -> "DatabaseWrapper | None":
    """This thread's connection, unless the database is SQLite."""
    database = connections["default"]
    return cast("DatabaseWrapper", database) if database.vendor == "postgresql" else None


def database_fault() -> str:
    """Why the database cannot be used, on one line, or "" if it can."""
    try:
        if database := postgres():
            with database.unpooled() as connection:
                if connection.execute("SHOW transaction_read_only").fetchone() == ("on",):
                    return "it is read-only"
        else:
            with connections["default"].cursor() as cursor:
                cursor.execute("SELECT count(*) FROM sqlite_master")
    except Error as error:
        return first_line(error)
    return ""


def check_postgres(**_: Any) -> list[checks.CheckMessage]:
    if postgres() and (why := database_fault()):
        words = f"DATABASE_URL is set but PostgreSQL does not answer there: {why}"
        return [checks.Warning(words, "Start PostgreSQL, or correct DATABASE_URL.", id="ers.W003")]
    return []


def check_sqlite(**_: Any) -> list[checks.CheckMessage]:
    """Before the first start there is no file, and connecting would make one."""
    path = Path(connections["default"].settings_dict["NAME"])
    if not postgres() and path.is_file() and (why := database_fault()):
        words = f"Cannot open the database {path}: {why}"
        return [checks.Warning(words, "Put a backup in its place with `ers restore`.", id="ers.W004")]
    return []


def check_redis(**_: Any) -> list[checks.CheckMessage]:
    if not settings.REDIS_URL:
        return []
    address = read_redis_url(settings.REDIS_URL)
    with redis_clients.new_client(address, retries=0) as client:
        try:
            client.ping()
        except redis.RedisError as error:
            words = f"REDIS_URL is set but Redis does not answer there: {first_line(error)}"
            hint = "Start Redis, or unset REDIS_URL to run everything in one process."
            return [checks.Warning(words, hint, id="ers.W001")]
        return _refusals(address, client) or _risky_configuration(client)


def _refusals(address: RedisAddress, client: redis.Redis) -> list[checks.CheckMessage]:
    trials: dict[str, Callable[[], None]] = {
        "save and announce a table": lambda: asyncio.run(_try_store()),
        "use the cache": lambda: _try_cache(client),
        "queue a task": lambda: _try_broker(address),
    }
    for need, trial in trials.items():
        try:
            trial()
        except OUTAGES as error:
            hint = "REDIS_URL must lead to a primary, as a user with ~* &* +@all -@dangerous."
            words = f"Redis does not let the site {need}: {first_line(error)}"
            return [checks.Error(words, hint, id="ers.E005")]
    return []


async def _try_store() -> None:
    """Tries the store's commands. Its commit deletes a table that does not exist, so nothing is left."""
    store, code = RedisStore(settings.REDIS_URL), f"check-{secrets.token_hex(4)}"
    heard: asyncio.Queue[bytes | None] = asyncio.Queue()
    await store.open()
    try:
        store.subscribe(table_channel(code), heard.put)
        await store.commit(Commit(code=code, version=1, state=None, deadline=None, message=b"heard"))
        await store.load(code)
        await store.overdue(0)
        await store.forget(code)
        async with asyncio.timeout(3):
            while await heard.get() is None:
                pass
    finally:
        await store.close()


def _try_cache(client: redis.Redis) -> None:
    key = f"cache:check:{secrets.token_hex(4)}"
    client.set(key, 0, ex=10)
    client.incr(key)
    client.delete(key)


def _try_broker(address: RedisAddress) -> None:
    """Queues a harmless built-in Celery task on each queue."""
    with Celery(set_as_current=False, fixups=[]) as app:
        app.conf.update(redis_broker(address))
        with app.connection_for_write() as connection:
            for queue in QUEUES:
                app.send_task("celery.accumulate", queue=queue, expires=1, connection=connection, retry=False)


def _risky_configuration(client: redis.Redis) -> list[checks.CheckMessage]:
    """Checks Redis's eviction and persistence settings.

    It reads INFO, since hosted servers forbid CONFIG. A server that refuses INFO too passes.
    """
    info: dict[str, Any] = {}
    with suppress(redis.RedisError):
        info = client.info()
    found: list[checks.CheckMessage] = []
    if info.get("maxmemory") and (policy := info.get("maxmemory_policy")) != "noeviction":
        words = f"Redis may drop games in play to make room ({policy})."
        found.append(checks.Error(words, "Set its maxmemory-policy to noeviction.", id="ers.E004"))
    if info.get("aof_enabled") == 0:
        words = "Redis would lose the games in play if it crashed."
        found.append(checks.Warning(words, "Set its appendonly to yes.", id="ers.W002"))
    return found
