"""The redis-py connections of the cache and of Celery, which get over a failover or a silent connection."""

import logging
import time
from functools import cache
from typing import Any

import redis
from django.core.cache.backends import redis as django_redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.outages import first_line
from games.redis_url import RedisAddress, read_redis_url

logger = logging.getLogger(__name__)

# What a primary says once it has been made a replica: to a write, and to a worker that waits for a task.
_DEMOTED = ("read only replica", "instance state changed")


class Connection(redis.Connection):
    """When one fails, the others of the process connect anew too, instead of each finding out in turn."""

    _last_failure = 0.0  # on the monotonic clock, shared by all
    _last_taken = 0.0

    def connect(self) -> None:
        """A pool calls this whenever it hands the connection out."""
        if self._last_taken < Connection._last_failure:
            self.disconnect()  # type: ignore[no-untyped-call]
        self._last_taken = time.monotonic()
        super().connect()  # type: ignore[no-untyped-call]

    def read_response(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().read_response(*args, **kwargs)
        except (redis.TimeoutError, redis.ConnectionError) as error:
            self._give_up(error)
            raise
        except redis.ResponseError as error:
            if not any(words in str(error) for words in _DEMOTED):
                raise
            self._give_up(error)
            # Clients connect again after this kind of error, and so reach the new primary.
            raise redis.ConnectionError(f"Redis has become a replica: {error}") from error

    def _give_up(self, error: redis.RedisError) -> None:
        if self._last_taken >= Connection._last_failure:
            logger.warning("A connection to Redis failed, so all are made anew: %s", first_line(error))
            Connection._last_failure = time.monotonic()
        self.disconnect()  # type: ignore[no-untyped-call]


class SSLConnection(Connection, redis.SSLConnection):
    pass


def new_client(address: RedisAddress, *, retries: int) -> redis.Redis:
    pool = redis.BlockingConnectionPool.from_url(
        address.bare_url,
        connection_class=SSLConnection if address.tls else Connection,
        timeout=address.socket_timeout,  # the wait for a free connection
        retry=Retry(NoBackoff(), retries),
        **address.socket_options,
        **address.tls or {},
    )
    return redis.Redis.from_pool(pool)


@cache
def _cache_client(url: str) -> redis.Redis:
    return new_client(read_redis_url(url), retries=1)


class _SharedClient(django_redis.RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> redis.Redis:
        return _cache_client(self._servers[0])


class RedisCache(django_redis.RedisCache):
    """Under ASGI, Django's own connects anew for every request, and keeps a connection for every socket."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        # Django would split a string at each comma or semicolon, even in a password.
        super().__init__([server], params)
        self._class = _SharedClient
