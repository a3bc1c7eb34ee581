import asyncio

import pytest

from games.live.audience import Audience
from games.live.protocol import Close
from games.live.store.embedded import EmbeddedStore
from games.live.tables import Tables
from games.referee import commands
from games.referee.refusal import Refused
from tests.games.referee.scene import Scene


@pytest.fixture
async def tables(tmp_path):
    """With a private duel in play, and a clock that stands still."""
    scene = Scene.playing("4H 2C", "9S 3D", kind="private")
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    store.clock.now = lambda: scene.now
    await store.open()
    tables = Tables(store, lambda cue: None)
    await tables.create(scene.table, commands.Measure("s0", 50))
    yield tables
    await store.close()


class Viewer:
    socket = "s0"
    closed_with = None

    async def show(self, table, frames):
        pass

    async def hang_up(self, why):
        self.closed_with = why


async def together(audience, *asked):
    return await asyncio.gather(*map(audience.apply, asked), return_exceptions=True)


async def test_commands_that_come_together_share_a_commit_and_one_refusal_spoils_no_other(tables):
    audience = Audience(tables, "CODE", lambda: False)
    wrong, right, _ = await together(
        audience, commands.Flip("s1", "M", 0, 0), commands.Flip("s0", "M", 0, 0), commands.Measure("s1", 80)
    )
    assert isinstance(wrong, Refused)
    assert (right.version, right.match.game.laid, right.seats[1].round_trip) == (2, 1, 80)


async def test_a_match_is_logged_to_its_end_even_if_it_is_cleared_away_in_the_same_moment(tables):
    audience = Audience(tables, "CODE", lambda: False)
    _, table = await together(audience, commands.Leave("s1", "M"), commands.Reopen("s0"))
    assert (table.match, await tables.store.finished()) == (None, ["M"])
    assert b'"over"' in (await tables.store.log("M"))[-1]


async def test_viewers_start_again_when_the_store_has_lost_its_last_writes(tables):
    audience = Audience(tables, "CODE", lambda: False)
    audience.viewers["s0"] = viewer = Viewer()
    await audience.reload()
    assert viewer.closed_with is None
    audience.latest.version += 3
    await audience.reload()
    assert (viewer.closed_with, audience.latest.version) == (Close.TROUBLE, 1)
    audience.disband()
