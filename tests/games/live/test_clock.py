"""The embedded store's clock, when the wall clock and the monotonic one part ways."""

import asyncio
import json
import signal
import sys
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from games.live.store import clock
from games.live.store.base import Commit
from games.live.store.embedded import EmbeddedStore
from games.referee import timing
from games.replays import file
from games.replays.verifying import verify
from tests.harness.clients import QUICK, at_table, fetch, opened, sign_up
from tests.harness.sites import ROOT, embedded_site

HOUR = 3600  # seconds


@pytest.fixture
def machine(monkeypatch):
    """The two clocks of a machine, in seconds, which only the test moves."""
    machine = SimpleNamespace(wall=100 * HOUR, monotonic=5)
    reader = SimpleNamespace(time=lambda: machine.wall, monotonic=lambda: machine.monotonic)
    monkeypatch.setattr(clock, "time", reader)
    return machine


async def test_the_clock_catches_up_after_a_sleep(machine, tmp_path):
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    machine.wall += 8 * HOUR
    await store.set_clock()
    assert store.clock.now() == 108 * HOUR * 1000


async def test_a_wall_clock_that_is_set_back_is_met_slowly_and_never_backwards(machine, tmp_path):
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    machine.wall -= 1
    last = store.clock.now()
    for _ in range(210):
        machine.wall, machine.monotonic = machine.wall + 0.5, machine.monotonic + 0.5
        before = store.clock.now()
        await store.set_clock()
        assert store.clock.now() >= before >= last + 495
        last = before
    assert store.clock.now() == machine.wall * 1000


@pytest.mark.parametrize("has_table", [True, False])
async def test_a_restart_goes_back_with_the_wall_clock_only_if_no_table_is_open(machine, tmp_path, has_table):
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    await store.open()
    await store.check_in(served_at := store.clock.now())
    if has_table:
        await store.commit(Commit(code="A", version=1, state=b"table", deadline=served_at, message=b""))
    await store.close()

    machine.wall -= HOUR
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    await store.open()
    await store.close()
    assert store.clock.now() - served_at == (timing.OUTAGE + 1 if has_table else -HOUR * 1000)


async def test_a_game_resumes_after_a_sleep_with_nobody_timed_out_and_ends_after_it_began(tmp_path):
    async def queue_up(session):
        async with opened(url, "/ws/queue/", session) as queue:
            return (await queue.next("matched"))["table"]

    command = (sys.executable, Path(__file__).with_name("sleeping_ers.py"))
    with embedded_site(tmp_path, command, PYTHONPATH=ROOT, ERS_TURN_MS=30_000, **QUICK) as site:
        url, sessions = site.urls[0], sign_up(site, 2)
        code, _ = await asyncio.gather(*map(queue_up, sessions))
        async with at_table(url, code, sessions[0]) as first, at_table(url, code, sessions[1]) as second:
            await asyncio.gather(first.next("go"), second.next("go"))
            site.processes["web1"].signal(signal.SIGUSR2)
            for player in (first, second):
                assert (await player.next("countdown", "card"))["countdown"]["cause"] == "outage"
            await asyncio.gather(first.play(), second.play())
        match = json.loads(fetch(url, f"/api/v1/matches/{first.match}").text)
        assert verify(file.read(fetch(url, match["url"] + "replay.json").body)).places
    assert not any(frame.get("auto") or frame["type"] == "left" for frame in first.frames)
    # If timers from before the sleep were still awaited, only the sweep would lay cards, 500 ms apart.
    laid_at = [frame["at"] for frame in first.frames if frame["type"] == "card"]
    assert min(later - earlier for earlier, later in pairwise(laid_at)) < 400
    lasted = datetime.fromisoformat(match["ended_at"]) - datetime.fromisoformat(match["created_at"])
    assert timedelta(0) < lasted < timedelta(minutes=5)
