"""One cache client for the whole process."""

from functools import cache
from typing import Any

from django.core.cache.backends import redis as django_redis
from redis import BlockingConnectionPool, Redis


@cache
def _client(url: str) -> Redis:
    waits = {"timeout": 3, "socket_timeout": 3, "socket_connect_timeout": 3}
    return Redis(connection_pool=BlockingConnectionPool.from_url(url, **waits))


class _SharedClient(django_redis.RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        return _client(self._servers[0])


class RedisCache(django_redis.RedisCache):
    """Under ASGI, Django's own connects anew for every request, and keeps a connection for every socket."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._class = _SharedClient
