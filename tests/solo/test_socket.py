"""Runs over real sockets, embedded and on the cluster."""

import json

import pytest

from games.rules.patterns import patterns_on
from tests.harness.clients import fetch, opened, sign_up
from tests.harness.sites import running_site


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, tmp_path_factory):
    quick = {"ERS_COUNTDOWN_MS": 50, "ERS_PACE_NORMAL_MS": 60, "ERS_PACE_RELAXED_MS": 500}
    with running_site(request, tmp_path_factory.mktemp("runs"), **quick) as running:
        yield running


def start_daily(site, session):
    return fetch(site.urls[0], "/daily/", session, form={}).headers["Location"]


async def play(client, piles):
    """Slaps patterns until that many piles have been played in all. Returns the last `progress`."""
    while (frame := await client.next("card", "progress"))["type"] == "card" or frame["played"] < piles:
        if frame["type"] == "card":
            await client.send("seen", card=client.board["laid"])
            if patterns_on(client.board["pile"], client.room["setup"]["rules"]["patterns"]):
                await client.send("slap", card=client.board["laid"], reaction=1, device="touch")
    return frame


async def test_a_daily_resumes_on_another_process_and_is_recorded(site):
    (session,) = sign_up(site, 1)
    address = start_daily(site, session)
    async with opened(site.urls[0], f"/ws{address}", session) as first:
        left_at = await play(first, 3)
    assert start_daily(site, session) == address
    async with opened(site.urls[-1], f"/ws{address}", session) as second:
        resumed = await second.next("progress")
        assert resumed["played"] >= left_at["played"]
        assert resumed["time"] >= left_at["time"]
        last = await play(second, 12)
        await second.next("finished")
    run = json.loads(fetch(site.urls[0], f"/api/v1{address.rstrip('/')}").body)
    assert (run["mode"], run["time_ms"], run["device"]) == ("daily", last["time"], "touch")


async def test_a_second_tab_ends_the_first_and_is_no_second_try_at_a_pattern(site):
    (session,) = sign_up(site, 1)
    path = "/ws" + fetch(site.urls[0], "/drill/", session, form={"pattern": "pair"}).headers["Location"]
    async with opened(site.urls[0], path, session) as first:
        while not (first.board and first.board["pile"] and patterns_on(first.board["pile"], ["pair"])):
            await first.next("card")
            await first.send("seen", card=first.board["laid"])
        async with opened(site.urls[-1], path, session) as second:
            assert (await second.next("progress"))["time"] == 1500
        await first.next("closed")
        assert first.socket.close_code == 4001


async def test_nobody_else_can_play_a_run_and_a_bad_frame_gets_its_cause(site):
    own, other = sign_up(site, 2)
    path = f"/ws{start_daily(site, own)}"
    for session, code in ((None, 4003), (other, 4004)):
        async with opened(site.urls[0], path, session) as client:
            assert (await client.next())["type"] == "closed"
            assert client.socket.close_code == code
    async with opened(site.urls[0], path, own) as client:
        await client.next("snapshot")
        await client.send("slap", card=1, reaction=300, device="foot")
        assert "device" in (await client.next("error"))["message"]
