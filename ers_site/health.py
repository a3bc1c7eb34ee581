"""Whether the services that the site depends on answer."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import redis
from django.conf import settings
from django.core import checks
from django.db import Error, connection
from redis.backoff import NoBackoff
from redis.retry import Retry

if TYPE_CHECKING:
    import psycopg


def unpooled_connection() -> "psycopg.Connection[Any]":
    """A PostgreSQL connection of its own. The pool would retry a failure for a while, then hide why."""
    import psycopg  # An embedded site never needs it, and starts sooner without.

    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def database_fault() -> str:
    """Why the database cannot be used, on one line, or "" if it can."""
    try:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors:
                unpooled_connection().close()
        else:
            with connection.cursor() as cursor:
                cursor.execute("SELECT count(*) FROM sqlite_master")
    except Error as error:
        return str(error).partition("\n")[0]
    return ""


def _impatient_redis() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_connect_timeout=3, socket_timeout=3, retry=Retry(NoBackoff(), 0)
    )


def eviction_fault() -> checks.Error | None:
    """It asks with INFO, since hosted servers forbid CONFIG. One that will not say is given the benefit."""
    if settings.REDIS_URL:
        with suppress(redis.RedisError), _impatient_redis() as client:
            memory = cast(dict[str, Any], client.info("memory"))
            if memory.get("maxmemory") and (policy := memory.get("maxmemory_policy")) != "noeviction":
                return checks.Error(
                    f"Redis may drop games in play to make room ({policy}).",
                    "Set its maxmemory-policy to noeviction.",
                    id="ers.E004",
                )
    return None


def redis_fault() -> str:
    """Why Redis cannot be used, on one line, or "" if it can or is not needed."""
    if not settings.REDIS_URL:
        return ""
    try:
        with _impatient_redis() as client:
            client.ping()
    except redis.RedisError as error:
        return str(error).partition("\n")[0]
    except (TypeError, ValueError) as error:
        return f"an option after its ? is wrong ({error})"
    return ""


def check_redis(**_: Any) -> list[checks.CheckMessage]:
    if why := redis_fault():
        hint = "Start Redis, or unset REDIS_URL to run everything in one process."
        return [
            checks.Warning(f"REDIS_URL is set but Redis does not answer there: {why}", hint, id="ers.W001")
        ]
    return [fault] if (fault := eviction_fault()) else []
