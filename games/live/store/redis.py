"""The store that the processes of a cluster share."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from games.live.store.base import Commit, Store, StoreDown, table_channel
from games.live.store.clock import monotonic_ms

logger = logging.getLogger(__name__)

# The number is the version of this layout of keys.
_PREFIX = "slap:1:"
_DEADLINES = _PREFIX + "deadlines"
_FINISHED = _PREFIX + "finished"
_LEASES = _PREFIX + "leases"
_BORN = _PREFIX + "born"
_SERVED = _PREFIX + "served"

_TIMEOUT = 3  # seconds
_RECONNECT_AFTER = 0.25
_CONNECTIONS = 32

_COMMIT = """
local table_key, deadlines, log, finished = unpack(KEYS)
local code, version, state, deadline, channel, message, finished_match = unpack(ARGV, 1, 7)
if tonumber(redis.call('HGET', table_key, 'version') or 0) ~= tonumber(version) - 1 then return 0 end
if state == '' then redis.call('DEL', table_key)
else redis.call('HSET', table_key, 'version', version, 'state', state) end
if deadline == '' then redis.call('ZREM', deadlines, code)
else redis.call('ZADD', deadlines, deadline, code) end
if #ARGV > 7 then redis.call('RPUSH', log, unpack(ARGV, 8)) end
if finished_match ~= '' then redis.call('SADD', finished, finished_match) end
redis.call('PUBLISH', channel, message)
return 1
"""


def _table_key(code: str) -> str:
    return f"{_PREFIX}table:{code}"


def _log_key(match: str) -> str:
    return f"{_PREFIX}log:{match}"


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        super().__init__()
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=_CONNECTIONS,
            # `_ask` keeps the time instead. redis-py's own limit can swallow a cancellation on Python 3.11.
            socket_timeout=None,
            socket_connect_timeout=_TIMEOUT,
            socket_keepalive=True,
            protocol=2,
            # One retry replaces a connection that went stale. The version check makes that safe for a commit.
            retry=Retry(NoBackoff(), 1),
        )
        self._redis = Redis.from_pool(pool)
        self._commit = self._redis.register_script(_COMMIT)
        # Redis shares its channels between databases.
        self._channels = f"{_PREFIX}{pool.connection_kwargs.get('db', 0)}:"
        self._changes: asyncio.Queue[str] = asyncio.Queue()
        self._subscription: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self.set_clock()

    async def close(self) -> None:
        if self._subscription:
            self._subscription.cancel()
            with suppress(asyncio.CancelledError):
                await self._subscription
        await self._redis.aclose()

    async def _ask(self, request: Any) -> Any:
        try:
            async with asyncio.timeout(_TIMEOUT):
                return await request
        except (RedisError, OSError) as error:
            raise StoreDown(f"Redis did not answer: {error!r}") from error

    async def _names(self, request: Any) -> list[str]:
        return [name.decode() for name in await self._ask(request)]

    async def set_clock(self) -> None:
        asked = monotonic_ms()
        seconds, microseconds = await self._ask(self._redis.time())
        self.clock.correct(seconds * 1000 + microseconds / 1000, asked, monotonic_ms())

    async def load(self, code: str) -> bytes | None:
        state: bytes | None = await self._ask(self._redis.hget(_table_key(code), "state"))
        return state

    async def codes(self) -> list[str]:
        cursor, keys = None, set()
        while cursor != 0:
            cursor, found = await self._ask(self._redis.scan(cursor or 0, _table_key("*"), 1000))
            keys.update(found)
        return [key.decode().removeprefix(_table_key("")) for key in keys]

    async def commit(self, commit: Commit) -> bool:
        keys = (_table_key(commit.code), _DEADLINES, _log_key(commit.match), _FINISHED)
        args = (
            commit.code,
            commit.version,
            commit.state or b"",
            "" if commit.deadline is None else commit.deadline,
            self._channels + table_channel(commit.code),
            commit.message,
            commit.match if commit.finished else "",
            *commit.log,
        )
        return bool(await self._ask(self._commit(keys, args)))

    async def overdue(self, now: int) -> list[str]:
        return await self._names(self._redis.zrangebyscore(_DEADLINES, "-inf", now))

    async def log(self, match: str) -> list[bytes]:
        return list(await self._ask(self._redis.lrange(_log_key(match), 0, -1)))

    async def holds(self, match: str) -> bool:
        return bool(await self._ask(self._redis.exists(_log_key(match))))

    async def finished(self) -> list[str]:
        return await self._names(self._redis.smembers(_FINISHED))

    async def forget(self, match: str) -> None:
        together = self._redis.pipeline()
        together.delete(_log_key(match))
        together.srem(_FINISHED, match)
        await self._ask(together.execute())

    async def renew(self, leases: Mapping[str, int]) -> None:
        if leases:
            await self._ask(self._redis.zadd(_LEASES, dict(leases)))

    async def lapsed(self, now: int) -> list[str]:
        return await self._names(self._redis.zrangebyscore(_LEASES, "-inf", now))

    async def release(self, lease: str) -> None:
        await self._ask(self._redis.zrem(_LEASES, lease))

    async def count_leases(self) -> int:
        return int(await self._ask(self._redis.zcard(_LEASES)))

    async def check_in(self, now: int) -> int | None:
        together = self._redis.pipeline()
        together.setnx(_BORN, now)
        together.getset(_SERVED, now)
        _, last = await self._ask(together.execute())
        return int(last) if last else None

    async def born(self) -> int | None:
        born = await self._ask(self._redis.get(_BORN))
        return int(born) if born else None

    async def publish(self, channel: str, message: bytes) -> None:
        await self._ask(self._redis.publish(self._channels + channel, message))

    def _listen(self, channel: str) -> None:
        self._changes.put_nowait(channel)
        self._subscription = self._subscription or asyncio.create_task(self._stay_subscribed())

    def _stop_listening(self, channel: str) -> None:
        self._changes.put_nowait(channel)

    async def _stay_subscribed(self) -> None:
        while True:
            try:
                async with self._redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    # Reading stops when nothing is subscribed to, so one channel is always held.
                    await pubsub.subscribe(
                        self._channels, *(self._channels + name for name in self._listeners)
                    )
                    tasks.create_task(self._follow_changes(pubsub))
                    await self._read(pubsub)
            except* (RedisError, OSError) as errors:
                logger.warning("The subscription to Redis was lost: %s", errors.exceptions[0])
            await asyncio.sleep(_RECONNECT_AFTER)

    async def _follow_changes(self, pubsub: PubSub) -> None:
        while True:
            channel = await self._changes.get()
            change = pubsub.subscribe if channel in self._listeners else pubsub.unsubscribe
            await change(self._channels + channel)

    async def _read(self, pubsub: PubSub) -> None:
        async for reply in pubsub.listen():
            if reply["type"] in {"message", "subscribe"}:
                channel = reply["channel"].decode().removeprefix(self._channels)
                await self._deliver(channel, reply["data"] if reply["type"] == "message" else None)
