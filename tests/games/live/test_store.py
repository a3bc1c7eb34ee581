"""One contract for both stores."""

import asyncio
from contextlib import AsyncExitStack

import pytest
import redis

from games.live.store.base import Commit, StoreDown, table_channel
from games.live.store.clock import Clock
from games.live.store.embedded import EmbeddedStore
from games.live.store.redis import RedisStore
from tests.harness.process import PATIENCE, free_port
from tests.harness.services import fresh_redis


@pytest.fixture(params=["embedded", "redis"])
def make_store(request, tmp_path):
    if request.param == "embedded":
        yield lambda: EmbeddedStore(tmp_path / "live.sqlite3")
    else:
        with fresh_redis(request.getfixturevalue("redis_url")) as url:
            yield lambda: RedisStore(url)


@pytest.fixture
async def open_store(make_store):
    async with AsyncExitStack() as stack:

        async def opened():
            store = make_store()
            await store.open()
            stack.push_async_callback(store.close)
            return store

        yield opened


@pytest.fixture
async def store(open_store):
    return await open_store()


def commit(version, state=b"state", *, code="A", deadline=None, **more):
    return Commit(
        code=code, version=version, state=state, deadline=deadline, message=b"v%d" % version, **more
    )


async def listening(store, channel):
    heard = asyncio.Queue()
    store.subscribe(channel, heard.put)

    async def hear():
        return await asyncio.wait_for(heard.get(), PATIENCE)

    assert await hear() is None
    return heard, hear


async def test_a_commit_is_there_for_the_next_process(store, open_store):
    assert await store.load("A") is None
    assert await store.commit(commit(1, b"\x00\xff", match="M", log=[b"one"]))
    later = await open_store()
    assert (await later.load("A"), await later.log("M")) == (b"\x00\xff", [b"one"])


@pytest.mark.parametrize("version", [1, 3])
async def test_a_commit_on_another_version_changes_and_tells_nothing(store, version):
    await store.commit(commit(1, b"first"))
    _, hear = await listening(store, table_channel("A"))
    assert not await store.commit(commit(version, b"lost", deadline=5, match="M", log=[b"x"], finished=True))
    assert await store.load("A") == b"first"
    assert (await store.log("M"), await store.finished(), await store.overdue(9)) == ([], [], [])
    await store.publish(table_channel("A"), b"end")
    while (message := await hear()) is None:
        pass
    assert message == b"end"


async def test_two_writers_racing_lose_no_update(store, open_store):
    losses = 0

    async def count_up(writer, name):
        nonlocal losses
        for _ in range(50):
            while True:
                version = int(await writer.load("A") or 0) + 1
                await asyncio.sleep(0)  # lets the other writer read the same version
                if await writer.commit(commit(version, b"%d" % version, match="M", log=[name])):
                    break
                losses += 1

    await asyncio.gather(count_up(store, b"one"), count_up(await open_store(), b"two"))
    log = await store.log("M")
    assert (await store.load("A"), log.count(b"one"), log.count(b"two")) == (b"100", 50, 50)
    assert losses > 0


async def test_commits_that_come_together_are_each_judged_and_one_given_up_on_harms_none(store):
    given_up = asyncio.create_task(store.commit(commit(1, code="B")))
    together = asyncio.gather(
        *(store.commit(commit(version, state)) for version, state in ((1, b"a"), (1, b"b"), (2, b"c")))
    )
    await asyncio.sleep(0)
    given_up.cancel()
    assert (await together, await store.load("A")) == ([True, False, True], b"c")


async def test_commits_are_heard_in_order_and_only_once_saved(store):
    _, hear = await listening(store, table_channel("A"))
    await store.commit(commit(1, code="B"))
    for version in (1, 2, 3):
        await store.commit(commit(version, b"%d" % version))
    messages = []
    while len(messages) < 3:
        if message := await hear():
            assert int(await store.load("A")) >= int(message[1:])
            messages.append(message)
    assert messages == [b"v1", b"v2", b"v3"]


async def test_a_listener_that_has_gone_hears_nothing_more(store):
    gone, _ = await listening(store, "news")
    _, hear = await listening(store, "news")
    store.unsubscribe("news", gone.put)
    await store.publish("news", b"hello")
    while await hear() != b"hello":
        pass
    assert b"hello" not in [gone.get_nowait() for _ in range(gone.qsize())]


async def test_deadlines_are_set_moved_and_cleared(store):
    await store.commit(commit(1, deadline=200))
    await store.commit(commit(1, code="B", deadline=100))
    assert (await store.overdue(99), await store.overdue(200)) == ([], ["B", "A"])
    await store.commit(commit(2, deadline=300))
    await store.commit(commit(2, code="B"))
    assert (await store.overdue(299), await store.overdue(300)) == ([], ["A"])


async def test_a_finished_match_outlives_its_table_until_it_is_forgotten(store):
    await store.commit(commit(1, match="M", log=[b"one", b"two"], deadline=1))
    assert (await store.holds("M"), await store.finished()) == (True, [])
    await store.commit(commit(2, None, match="M", log=[b"three"], finished=True))
    assert (await store.load("A"), await store.overdue(9)) == (None, [])
    assert (await store.log("M"), await store.finished()) == ([b"one", b"two", b"three"], ["M"])
    await store.forget("M")
    assert (await store.holds("M"), await store.finished()) == (False, [])


async def test_a_lease_lapses_unless_it_is_renewed(store):
    await store.renew({"a": 100, "b": 100, "c": 100})
    await store.renew({"a": 200})
    await store.renew({})
    await store.release("c")
    assert (await store.lapsed(99), await store.lapsed(100)) == ([], ["b"])


async def test_a_listener_is_told_to_reload_when_redis_drops_the_subscription(redis_url):
    with fresh_redis(redis_url) as url, redis.Redis.from_url(url) as admin:
        store = RedisStore(f"{url}?client_name=dropped")
        await store.open()
        heard, hear = await listening(store, "news")
        await store.publish("news", b"before")
        while await hear() != b"before":
            pass
        (subscriber,) = [each for each in admin.client_list("pubsub") if each["name"] == "dropped"]
        admin.client_kill_filter(_id=subscriber["id"])
        assert await hear() is None
        await store.publish("news", b"after")
        while await hear() != b"after":
            pass
        store.unsubscribe("news", heard.put)
        await store.close()


async def test_a_redis_that_is_not_there_is_reported_as_down():
    with pytest.raises(StoreDown):
        await RedisStore(f"redis://127.0.0.1:{free_port()}").open()


def test_the_clock_moves_only_as_far_as_a_reading_proves_it_wrong(monkeypatch):
    monkeypatch.setattr("games.live.store.clock.monotonic_ms", lambda: 1000)
    clock = Clock()
    clock.correct(50_000, asked=1000, answered=1000)
    assert clock.now() == 50_000
    clock.correct(49_700, asked=500, answered=1000)  # a slow answer that agrees
    assert clock.now() == 50_000
    clock.correct(60_000, asked=998, answered=1000)
    assert clock.now() == 60_000


async def test_the_store_knows_its_age_and_when_it_was_last_served(store, open_store):
    assert (await store.created_at(), await store.check_in(5)) == (None, None)
    later = await open_store()
    assert (await later.check_in(9), await later.check_in(12), await later.created_at()) == (5, 9, 5)


async def test_tables_and_leases_can_be_counted(store):
    for code in "AB":
        await store.commit(commit(1, code=code))
    await store.renew({"A one": 5, "A two": 6, "B one": 7})
    assert (sorted(await store.codes()), await store.count_leases()) == (["A", "B"], 3)


async def test_redis_with_a_password_is_reached_and_a_wrong_one_is_an_outage(redis_url):
    with redis.Redis.from_url(redis_url) as admin:
        admin.execute_command("ACL", "SETUSER", "slap", "on", ">p@ss", "~*", "&*", "+@all")
    store = RedisStore(redis_url.replace("//", "//slap:p%40ss@"))
    await store.open()
    assert await store.load("none") is None
    await store.close()
    with pytest.raises(StoreDown, match="WRONGPASS"):
        await RedisStore(redis_url.replace("//", "//slap:wrong@")).open()
