"""Deadlines and leases that no timer is watching, on a real store whose clock only the test moves."""

import asyncio

import pytest
from msgspec.structs import replace

from games.live import codec, runtime
from games.live.store.base import Commit
from games.live.store.embedded import EmbeddedStore
from games.live.sweeper import INTERVAL, MOST_FAILURES, Leases, Sweeper
from games.live.tables import Tables
from games.referee import commands, timing
from games.referee.table import FORMAT
from tests.games.referee.scene import TURN, Scene


class Site:
    """One web process, with a duel in play."""

    def __init__(self, store):
        self.scene, self.store, self.tasks = Scene.playing("4H 2C", "9S 3D"), store, []
        store.clock.now = lambda: self.scene.now
        self.tables = Tables(store, self.tasks.append)
        self.leases = Leases(self.tables)
        self.sweeper = Sweeper(self.tables, self.leases)

    async def put(self, table):
        state = codec.write_table(replace(table, version=1))
        await self.store.commit(
            Commit(code=table.code, version=1, state=state, deadline=table.deadline, message=b"")
        )

    async def sweep_for(self, ms, renewing=()):
        for _ in range(ms // INTERVAL):
            self.scene.now += INTERVAL
            for socket in renewing:
                self.leases.renew("CODE", socket)
            await self.sweeper.sweep()
            for _ in range(3):
                await asyncio.sleep(0)
        return await self.tables.get("CODE")


@pytest.fixture
async def site(tmp_path):
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    site = Site(store)
    await store.open()
    yield site
    await store.close()


async def test_a_deadline_that_no_timer_took_is_met(site):
    await site.put(site.scene.table)
    assert (await site.sweep_for(TURN)).match.game.laid == 0
    table = await site.sweep_for(INTERVAL)
    assert (table.match.game.laid, table.match.countdown) == (1, None)


async def test_a_match_whose_page_was_held_up_is_called_off_that_much_later(site, monkeypatch):
    monkeypatch.setattr(runtime, "_running", runtime.Runtime(site.store))
    site.scene = Scene.dealt("4H 2C", "9S 3D")
    await site.put(site.scene.table)
    await site.sweep_for(timing.NO_SHOW // 2)
    runtime.report_delay("CODE")
    assert (await site.sweep_for(timing.NO_SHOW - INTERVAL)).match.ending is None
    assert (await site.sweep_for(3 * INTERVAL)).match.ending.void == "no_show"


async def test_after_a_time_with_no_web_process_every_game_counts_down_again(site):
    await site.put(site.scene.table)
    await site.sweep_for(INTERVAL)
    site.scene.now += timing.OUTAGE
    assert (await site.sweep_for(INTERVAL)).match.countdown.cause == "outage"


async def test_a_lease_that_is_not_renewed_frees_its_seat(site):
    await site.put(site.scene.table)
    await site.sweep_for(2 * INTERVAL, renewing=["s0", "s1"])
    table = await site.sweep_for(timing.LEASE - INTERVAL, renewing=["s1"])
    assert [seat.socket for seat in table.seats] == ["s0", "s1"]
    table = await site.sweep_for(INTERVAL, renewing=["s1"])
    assert ([seat.socket for seat in table.seats], await site.store.count_leases()) == ([None, "s1"], 1)


async def test_after_an_outage_sockets_have_a_whole_lease_in_which_to_renew(site):
    await site.put(site.scene.table)
    await site.sweep_for(timing.LEASE * 2, renewing=["s0"])
    site.scene.now += 60_000
    assert (await site.sweep_for(timing.LEASE)).seats[0].socket == "s0"
    assert (await site.sweep_for(2 * INTERVAL)).seats[0].socket is None


async def test_a_crowds_renewals_do_not_wait_for_the_sweep(site):
    for socket in range(120):
        site.leases.renew("CODE", str(socket))
        await asyncio.sleep(0)
    assert await site.store.count_leases() == 100
    await site.leases.save()
    assert await site.store.count_leases() == 120


async def test_a_table_that_keeps_failing_is_voided_and_logged_once(site, caplog):
    table = Scene.playing("4H 2C", "9S 3D", "KD 7C").table
    del table.seats[2]
    table.match.game = replace(table.match.game, turn=2)
    await site.put(table)
    assert await site.sweep_for(TURN + (MOST_FAILURES - 1) * INTERVAL)
    assert await site.sweep_for(INTERVAL) is None
    assert b'"void":"lost"' in b"".join(await site.store.log("M"))
    assert (await site.store.finished(), [task.args for task in site.tasks]) == (["M"], [("M",)])
    assert [record.message for record in caplog.records] == ["Table CODE keeps failing, so its match is void"]


async def test_a_command_that_keeps_failing_voids_nothing(site):
    await site.put(site.scene.table)
    for _ in range(MOST_FAILURES + 1):
        with pytest.raises(AttributeError):
            await site.tables.apply("CODE", commands.Slap("s0", "M", None))
        assert (await site.sweep_for(TURN)).running


async def test_a_table_of_a_newer_release_is_left_alone(site):
    await site.put(replace(site.scene.table, format=FORMAT + 1))
    stored = await site.store.load("CODE")
    await site.leases.take("CODE", "s0")
    with pytest.raises(codec.NewerTable):
        await site.sweep_for(timing.LEASE * 2)
    assert await site.store.load("CODE") == stored
