"""A tournament on a running site, embedded and on the cluster, as a program sees it."""

import asyncio
import json

import pytest

from tests.harness import clients, sites
from tests.harness.clients import QUICK, at_table, opened, sign_up


@pytest.fixture(params=["embedded", "cluster"])
def site(request, tmp_path):
    with sites.running_site(request, tmp_path, **QUICK) as running:
        yield running


async def post(url, path, session, body=None):
    reply = await asyncio.to_thread(clients.post_json, url, f"/api/v1/tournaments{path}", session, body)
    assert reply.status == 200, reply.text
    return json.loads(reply.text)


async def play(url, session, own):
    while True:
        async with at_table(url, code := (await own.next("matched"))["table"], session) as seat:
            await seat.next("go")
            # The player's own second screen only watches.
            async with opened(url, f"/ws/t/{code}/?watch=true", session) as screen:
                assert (await screen.next("snapshot"))["me"] is None
            if seat.board["turn"] == seat.seat:
                await seat.flip()
            await seat.play()


async def test_a_knockout_calls_its_players_and_keeps_a_viewer_up_to_date(site):
    (host, *players), url, other = sign_up(site, 4), site.urls[0], site.urls[-1]
    made = await post(url, "", host, {"name": "Trial", "format": "knockout", "rated": True})

    async def enter(session):
        async with opened(other, "/ws/me/", session) as own:
            await post(url, f"/{made['id']}/join", session)
            await play(url, session, own)

    async with (
        opened(other, f"/ws/tournaments/{made['id']}/", players[0]) as viewer,
        asyncio.TaskGroup() as group,
    ):
        assert (await viewer.next("tournament"))["me"] is None
        playing = [group.create_task(enter(session)) for session in players]
        while len((await viewer.next("tournament"))["standings"]) < 3:
            pass
        await post(url, f"/{made['id']}/start", host)
        while (frame := await viewer.next("tournament"))["summary"]["status"] != "finished":
            pass
        for task in playing:
            task.cancel()
    assert [row["place"] for row in frame["standings"]] == [1, 2, 3]
    assert frame["me"] in frame["standings"]
    assert [tie["match"] is not None for ties in frame["shared"]["rounds"] for tie in ties] == [
        False,
        True,
        True,
    ]
    async with opened(url, "/ws/tournaments/unknown/") as lost:
        await lost.next("closed")
    assert lost.socket.close_code == 4004
