"""The store that the processes of a cluster share."""

import asyncio
import hashlib
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from games.live.store.base import Commit, Store, StoreDown, table_channel
from games.live.store.clock import monotonic_ms
from games.live.store.connection import Connection, NotRun, Word
from games.redis_url import read_redis_url
from games.referee import timing

logger = logging.getLogger(__name__)

# The number is the version of this layout of keys.
_PREFIX = "slap:1:"
_DEADLINES = _PREFIX + "deadlines"
_FINISHED = _PREFIX + "finished"
_LEASES = _PREFIX + "leases"
_BORN = _PREFIX + "born"
_SERVED = _PREFIX + "served"

_RECONNECT_AFTER = 0.25  # seconds
# A longer loss counts as an outage, after which the referee counts down again and no move is missed.
_BRIEF_LOSS = timing.OUTAGE / 1000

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
_COMMIT_SHA = hashlib.sha1(_COMMIT.encode(), usedforsecurity=False).hexdigest()
_FORGET = "redis.call('DEL', KEYS[1]) redis.call('SREM', KEYS[2], ARGV[1])"


def _table_key(code: str) -> str:
    return f"{_PREFIX}table:{code}"


def _log_key(match: str) -> str:
    return f"{_PREFIX}log:{match}"


class RedisStore(Store):
    _connection: Connection

    def __init__(self, url: str) -> None:
        super().__init__()
        self._address = read_redis_url(url)
        # Redis shares its channels between databases.
        self._channels = f"{_PREFIX}{self._address.db}:"

    async def open(self) -> None:
        await self._connect()
        await self.set_clock()
        await super().open()
        self._keeper = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        await super().close()
        self._keeper.cancel()
        self._connection.close()
        self._replacement.set()

    async def _connect(self) -> None:
        connection = Connection(self._address, self._hear)
        await connection.open()
        try:
            # A script is not undone when it fails, so a user with no channels would save without announcing.
            await connection.ask("PUBLISH", self._channels + table_channel(""), "")
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        self._replacement = asyncio.Event()  # set when it is replaced, or when waiting is of no more use
        for channel in self._listeners:
            self._listen(channel)

    async def _stay_connected(self) -> None:
        while True:
            logger.warning("%s", await asyncio.shield(self._connection.lost))
            waited_for = self._replacement
            asyncio.get_running_loop().call_later(_BRIEF_LOSS, waited_for.set)
            while self._connection.lost.done():
                with suppress(StoreDown):
                    await self._connect()
                    break
                await asyncio.sleep(_RECONNECT_AFTER)
            waited_for.set()
            logger.warning("The store is connected to Redis again.")

    async def _ask(self, *words: Word) -> Any:
        """A command that was not run is sent again after a brief loss, so that a failover costs no move."""
        replacement = self._replacement
        try:
            return await self._connection.ask(*words)
        except NotRun:
            await replacement.wait()
        return await self._connection.ask(*words)

    async def _names(self, *words: Word) -> list[str]:
        return [name.decode() for name in await self._ask(*words)]

    async def set_clock(self) -> None:
        asked = monotonic_ms()
        seconds, microseconds = map(int, await self._ask("TIME"))
        self.clock.correct(seconds * 1000 + microseconds / 1000, asked, monotonic_ms())

    async def load(self, code: str) -> bytes | None:
        state: bytes | None = await self._ask("HGET", _table_key(code), "state")
        return state

    async def codes(self) -> list[str]:
        cursor, keys = None, set()
        while cursor != b"0":
            cursor, found = await self._ask("SCAN", cursor or 0, "MATCH", _table_key("*"), "COUNT", 1000)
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
        try:
            return bool(await self._ask("EVALSHA", _COMMIT_SHA, len(keys), *keys, *args))
        except StoreDown as error:
            if "NOSCRIPT" not in str(error):
                raise
        return bool(await self._ask("EVAL", _COMMIT, len(keys), *keys, *args))

    async def overdue(self, now: int) -> list[str]:
        return await self._names("ZRANGEBYSCORE", _DEADLINES, "-inf", now)

    async def log(self, match: str, last: int = 0) -> list[bytes]:
        return list(await self._ask("LRANGE", _log_key(match), -last, -1))

    async def holds(self, match: str) -> bool:
        return bool(await self._ask("EXISTS", _log_key(match)))

    async def finished(self) -> list[str]:
        return await self._names("SMEMBERS", _FINISHED)

    async def forget(self, match: str) -> None:
        await self._ask("EVAL", _FORGET, 2, _log_key(match), _FINISHED, match)

    async def renew(self, leases: Mapping[str, int]) -> None:
        if leases:
            pairs: list[tuple[Word, Word]] = [(until, lease) for lease, until in leases.items()]
            await self._ask("ZADD", _LEASES, *(word for pair in pairs for word in pair))

    async def lapsed(self, now: int) -> list[str]:
        return await self._names("ZRANGEBYSCORE", _LEASES, "-inf", now)

    async def release(self, lease: str) -> None:
        await self._ask("ZREM", _LEASES, lease)

    async def count_leases(self) -> int:
        return int(await self._ask("ZCARD", _LEASES))

    async def check_in(self, now: int) -> int | None:
        await self._ask("SETNX", _BORN, now)
        last = await self._ask("GETSET", _SERVED, now)
        return int(last) if last else None

    async def created_at(self) -> int | None:
        born = await self._ask("GET", _BORN)
        return int(born) if born else None

    async def publish(self, channel: str, message: bytes) -> None:
        await self._ask("PUBLISH", self._channels + channel, message)

    async def subscribed(self, channels: Sequence[str]) -> set[str]:
        counts = await self._ask("PUBSUB", "NUMSUB", *(self._channels + channel for channel in channels))
        return {channel for channel, count in zip(channels, counts[1::2], strict=True) if count}

    async def count_subscribed(self, prefix: str) -> int:
        return len(await self._ask("PUBSUB", "CHANNELS", f"{self._channels}{prefix}*"))

    def _listen(self, channel: str) -> None:
        self._tell("SUBSCRIBE", channel)

    def _stop_listening(self, channel: str) -> None:
        self._tell("UNSUBSCRIBE", channel)

    def _tell(self, command: str, channel: str) -> None:
        """Nobody waits for the answer: a new connection subscribes to all that is wanted by then."""
        with suppress(StoreDown):
            self._connection.ask(command, self._channels + channel).cancel()

    def _hear(self, channel: bytes, message: bytes | None) -> None:
        self._post(channel.decode().removeprefix(self._channels), message)
