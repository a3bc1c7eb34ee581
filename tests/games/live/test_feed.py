import asyncio

import pytest
from msgspec.structs import replace

from games.live import codec
from games.live.feed import Feed
from games.live.store.base import table_channel
from games.live.store.embedded import EmbeddedStore
from games.live.tables import Tables
from games.referee import commands
from games.referee.refusal import Refused
from games.referee.table import FORMAT
from tests.games.referee.scene import Scene


@pytest.fixture
async def tables(tmp_path):
    """With a private duel in play, and a clock that stands still."""
    scene = Scene.playing("4H 2C", "9S 3D", kind="private")
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    store.clock.now = lambda: scene.now
    await store.open()
    tables = Tables(store, lambda task: None)
    await tables.create(scene.table, commands.Measure("s0", 50))
    yield tables
    await store.close()


class Viewer:
    socket = "s0"
    restarts = 0

    async def show(self, table, frames):
        pass

    async def restart(self):
        self.restarts += 1


async def together(feed, *asked):
    return await asyncio.gather(*map(feed.apply, asked), return_exceptions=True)


async def test_commands_that_come_together_share_a_commit_and_one_refusal_spoils_no_other(tables):
    feed = Feed(tables, "CODE", lambda: False)
    wrong, right, _ = await together(
        feed, commands.Flip("s1", "M", 0, 0), commands.Flip("s0", "M", 0, 0), commands.Measure("s1", 80)
    )
    assert isinstance(wrong, Refused)
    assert (right.version, right.match.game.laid, right.seats[1].round_trip) == (2, 1, 80)


async def test_a_match_is_logged_to_its_end_even_if_it_is_cleared_away_in_the_same_moment(tables):
    feed = Feed(tables, "CODE", lambda: False)
    _, table = await together(feed, commands.Leave("s1", "M"), commands.Reopen("s0"))
    assert (table.match, await tables.store.finished()) == (None, ["M"])
    assert b'"over"' in (await tables.store.log("M"))[-1]


async def test_viewers_start_again_when_the_store_has_lost_its_last_writes(tables):
    feed = Feed(tables, "CODE", lambda: False)
    feed.viewers["s0"] = viewer = Viewer()
    await feed.reload()
    assert viewer.restarts == 0
    feed.latest.version += 3
    await feed.reload()
    assert (viewer.restarts, feed.latest.version) == (1, 1)
    feed.close()


class Watcher(Viewer):
    def __init__(self, socket, faults=0):
        self.socket, self.faults, self.versions = socket, faults, []

    async def show(self, table, frames):
        await asyncio.sleep(0)  # so that commits queue up behind it
        if self.faults:
            self.faults -= 1
            raise RuntimeError("The socket broke.")
        self.versions.append(table.version)


async def settle():
    for _ in range(600):
        await asyncio.sleep(0)


@pytest.mark.parametrize("broken", ["watcher", "s0"])
async def test_one_socket_that_fails_stops_nobody_elses_frames(tables, broken, caplog):
    feed = Feed(tables, "CODE", lambda: False)
    await settle()
    sound = [Watcher(socket) for socket in ("s1", *(f"w{number}" for number in range(30)))]
    feed.viewers = {each.socket: each for each in (Watcher(broken, faults=1), *sound)}
    for lag in range(100, 600, 100):
        await feed.apply(commands.Measure("s1", lag))
    await settle()
    assert {tuple(each.versions) for each in sound} == {(2, 3, 4, 5, 6)}
    assert (feed.viewers[broken].restarts, caplog.text.count("The socket broke.\n")) == (1, 1)
    feed.close()


async def test_the_backlog_of_watchers_who_cannot_keep_up_is_bounded(tables, monkeypatch):
    monkeypatch.setattr("games.live.feed.LONGEST_BACKLOG", 2)
    feed = Feed(tables, "CODE", lambda: False)
    await settle()
    feed.viewers = {f"w{number}": Watcher(f"w{number}") for number in range(100)}
    for lag in range(100, 900, 100):
        await feed.apply(commands.Measure("s1", lag))
    await settle()
    assert feed.viewers["w99"].versions == [2, 8, 9]
    feed.close()


async def test_viewers_go_elsewhere_when_a_newer_release_has_taken_the_table_on(tables):
    feed = Feed(tables, "CODE", lambda: False)
    feed.viewers["s0"] = viewer = Viewer()
    newer = codec.write_table(replace(await feed.load(), format=FORMAT + 1, version=2))
    await settle()
    await tables.store.publish(table_channel("CODE"), codec.write_update(2, newer, []))
    await settle()
    assert viewer.restarts == 1
    feed.close()
