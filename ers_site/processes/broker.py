"""How tasks travel: through Redis on a cluster, and through memory when embedded."""

import threading
from typing import Any

from kombu.transport import memory, redis
from kombu.utils.json import dumps
from redis import ConnectionError as RedisConnectionError

from ers_site import redis_clients

# The most tasks that wait in Redis for each queue. Beyond that, the oldest are dropped.
MOST_EXPIRING = 500
MOST_LASTING = 20_000
# kombu keeps a list for each priority, and a worker of any release reads them all.
_EXPIRING_PRIORITY = 3


class RedisChannel(redis.Channel):
    connection_class = redis_clients.Connection
    connection_class_ssl = redis_clients.SSLConnection

    def _put(self, queue: str, message: dict[str, Any], **_: Any) -> None:
        """Celery looks at `expires` only in a worker, so with none the lists would grow without end.

        Tasks that expire have a list of their own, so that they never push out one that must be run.
        A worker pops from the right, and so takes the newest of them first, but the oldest of the others.
        """
        if self.connection is None:
            # kombu has connected anew to declare the queue, and kept this channel. It retries on this error.
            raise RedisConnectionError("The channel was closed as its queue was declared.")
        with self.conn_or_acquire() as client, client.pipeline(transaction=False) as pipe:
            if message["headers"].get("expires"):
                key = f"{queue}{self.sep}{_EXPIRING_PRIORITY}"
                pipe.rpush(key, dumps(message)).ltrim(key, -MOST_EXPIRING, -1)
            else:
                pipe.lpush(queue, dumps(message)).ltrim(queue, 0, MOST_LASTING - 1)
            pipe.execute()


class RedisTransport(redis.Transport):
    Channel = RedisChannel


# One is enough, since a process has one worker.
_queued = threading.Event()


class MemoryChannel(memory.Channel):
    def _put(self, *args: Any, **kwargs: Any) -> None:
        super()._put(*args, **kwargs)
        _queued.set()


class MemoryTransport(memory.Transport):
    """It wakes the worker. The stock one is polled, which at a bot's pace costs over 1% of a core."""

    Channel = MemoryChannel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        # Cleared before looking, so that a task queued just after the look still ends the wait.
        _queued.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            _queued.wait(timeout)
            super().drain_events(connection, timeout=0)
