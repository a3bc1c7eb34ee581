"""10,000 people leave a page open, each with ten friends among them."""

import asyncio
import time
from typing import Any

import psutil
import psycopg

from bench import hosting
from bench.figures import print_table
from bench.line import Frame
from bench.players import Player
from bench.rushes.stage import running_site
from tests.harness.clients import sign_up

PEOPLE = 10_000
QUIET = 60  # seconds

_BEFRIEND = """
INSERT INTO accounts_friendship (user_id, friend_id, since)
SELECT one.id, other.id, now() FROM accounts_user one, generate_series(-5, 5) step, accounts_user other
WHERE step <> 0 AND other.id = one.id + step
"""
_TRANSACTIONS = "SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = current_database()"


class Idler(Player):
    has_inbox = False

    def see(self, frame: Frame) -> None:
        self.has_inbox |= frame["type"] == "inbox"

    async def arrive(self) -> None:
        await self.connect("/ws/me/")
        await asyncio.wait_for(self.until(lambda: self.has_inbox), hosting.PATIENCE)


async def _at_rest(
    webs: list[psutil.Process], database: psycopg.Connection[Any]
) -> tuple[float, float, float]:
    """Transactions a second, the share of a core that the web processes use, and their memory in MB."""

    def counters() -> tuple[int, float]:
        [(transactions,)] = database.execute(_TRANSACTIONS)
        return transactions, sum(web.cpu_times().user + web.cpu_times().system for web in webs)

    await asyncio.sleep(12)  # PostgreSQL reports an idle connection's counts up to 10 s late
    before = counters()
    await asyncio.sleep(QUIET)
    transactions, cpu = ((now - then) / QUIET for now, then in zip(counters(), before, strict=True))
    return transactions, cpu, sum(web.memory_info().rss for web in webs) / 2**20


async def idle_rush(*, on_redis: bool, short: bool, **settings: Any) -> list[str]:
    """Prints what it measured, and returns the targets that were missed."""
    people = PEOPLE // 10 if short else PEOPLE
    with (
        running_site(on_redis, on_postgres=True, **settings) as site,
        psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database,
    ):
        sessions = [session for _ in range(people // 1000) for session in sign_up(site, 1000)]
        database.execute(_BEFRIEND)
        webs = [psutil.Process(process.pid) for name, process in site.processes.items() if "web" in name]
        empty, began = await _at_rest(webs, database), time.monotonic()
        crowd = [Idler(site.urls[n % len(site.urls)], session) for n, session in enumerate(sessions)]
        await hosting.a_few_at_a_time((each.arrive() for each in crowd), width=100)
        print(f"{people:,} connected in {time.monotonic() - began:.0f} s.\n")
        full = await _at_rest(webs, database)
        dropped = sum(each.line.closed.done() for each in crowd)
        for each in crowd:
            each.line.close()

    print_table(
        ("Sockets", "Transactions a second", "Web CPU", "Web memory, MB"),
        (
            (count, f"{rate:.1f}", f"{cpu:.1%}", f"{memory:.0f}")
            for count, (rate, cpu, memory) in ((0, empty), (people, full))
        ),
    )
    print(f"That is {(full[2] - empty[2]) * 1024 / people:.0f} KB for each socket.\n")
    targets = {
        "They add under one transaction a second": full[0] - empty[0] < 1,
        "None is dropped": not dropped,
    }
    return [target for target, is_met in targets.items() if not is_met]
