"""The store, as plain functions for views, tasks and the admin.

Each blocks its thread until the store has answered, and raises StoreDown if it does not.
"""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import starmap

from games.live import notices
from games.live.runtime import Runtime, run
from games.live.store.base import StoreDown
from games.live.tables import NoTable
from games.referee.commands import Command
from games.referee.table import Table


def load_table(code: str) -> Table | None:
    return run(lambda live: live.tables.get(code))


def load_tables(codes: Sequence[str]) -> list[Table | None]:
    async def load(live: Runtime) -> list[Table | None]:
        return await asyncio.gather(*map(live.tables.get, codes))

    return run(load) if codes else []


def create_tables(new: Sequence[tuple[Table, Command]]) -> list[Table]:
    """Store each table with its first command applied. If its code is in use, apply that to that table."""

    async def create(live: Runtime) -> list[Table]:
        return await asyncio.gather(*(live.tables.create(table, command) for table, command in new))

    return run(create) if new else []


def apply(code: str, command: Command) -> Table:
    """Return the table once the command is saved. Raises Refused or NoTable."""
    return run(lambda live: live.tables.apply(code, command))


def apply_each(commands: Sequence[tuple[str, Command]]) -> None:
    """Apply each to the table with its code, side by side. A table that has closed is skipped."""

    async def apply_one(live: Runtime, code: str, command: Command) -> None:
        with suppress(NoTable):
            await live.tables.apply(code, command)

    async def apply_all(live: Runtime) -> None:
        await asyncio.gather(*(apply_one(live, code, command) for code, command in commands))

    run(apply_all)


def apply_wherever_seated(player: str, command: Command) -> None:
    """It reads every table, so it is for rare events such as a ban."""

    async def visit(live: Runtime) -> None:
        for code in await live.store.codes():
            table = await live.tables.get(code)
            if table and (table.screen_of(player) or any(seat.player == player for seat in table.seats)):
                with suppress(NoTable):
                    await live.tables.apply(code, command, table)
            await asyncio.sleep(0)  # the embedded store never waits, and would hold every game up

    run(visit)


def match_log(match_id: str, last: int = 0) -> list[bytes]:
    return run(lambda live: live.store.log(match_id, last))


def forget_match(match_id: str) -> None:
    run(lambda live: live.store.forget(match_id))


def finished_matches() -> list[str]:
    """The ids of the matches that are over, and whose logs are still in the store."""
    return run(lambda live: live.store.finished())


def missing_matches(match_ids: Sequence[str]) -> list[str]:
    """Those of these that the store never had, has lost, or has been told to forget."""

    async def find(live: Runtime) -> list[str]:
        return [match_id for match_id in match_ids if not await live.store.holds(match_id)]

    return run(find)


def store_created_at() -> datetime | None:
    """Whatever was stored before this time has been lost. None: no web process has used the store yet."""
    born = run(lambda live: live.store.created_at())
    return None if born is None else datetime.fromtimestamp(born / 1000, UTC)


def count_connected() -> int:
    """How many seats have a socket, on any process."""
    return run(lambda live: live.store.count_leases())


def now() -> int:
    """The store's clock, in ms."""

    async def read(live: Runtime) -> int:
        return live.store.clock.now()

    return run(read)


def publish(messages: Mapping[str, bytes]) -> None:
    """Publishes each message on the channel that is its key."""

    async def send(live: Runtime) -> None:
        await asyncio.gather(*starmap(live.store.publish, messages.items()))

    run(send)


def subscribed(channels: Sequence[str]) -> set[str]:
    """The channels among these that any process is subscribed to."""
    return run(lambda live: live.store.subscribed(channels)) if channels else set()


def count_subscribed(prefix: str) -> int:
    return run(lambda live: live.store.count_subscribed(prefix))


def notify(news: Mapping[int, notices.Matched]) -> None:
    """Tells each user's queue sockets which table they were matched at. The keys are user ids."""
    publish({notices.user_channel(user): notices.write(news[user]) for user in news})


def close_sockets(expulsion: notices.Expulsion) -> None:
    run(lambda live: live.store.publish(notices.EXPULSIONS, notices.write(expulsion)))


def check_store() -> None:
    """Raises StoreDown also if the store answers, but has lately refused to be written to."""

    async def check(live: Runtime) -> None:
        await live.store.created_at()
        if live.sweeper.is_in_outage():
            raise StoreDown("The store cannot be written to.")

    run(check)
