"""The person's socket, embedded and across the processes of a cluster."""

import json
import re
from contextlib import AsyncExitStack

import pytest

from tests.harness.clients import at_table, create_table, fetch, opened, sign_up
from tests.harness.sites import running_site

ME = "/ws/me/"


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, tmp_path_factory):
    with running_site(request, tmp_path_factory.mktemp("me"), ERS_MAX_SOCKETS_FOR_USER=3) as running:
        yield running


def press(site, session, path, **form):
    return json.loads(fetch(site.urls[0], path, session, form, Accept="application/json").body)


def name_of(site, session):
    return re.search(r"Player [0-9a-f]{8}", fetch(site.urls[0], "/rules/", session).text)[0]


async def inbox_where(client, condition):
    while not condition(frame := await client.next("inbox")):
        pass
    return frame


async def test_a_request_a_challenge_and_the_call_to_its_table_are_pushed(site):
    ada, bo = sign_up(site, 2)
    async with opened(site.urls[-1], ME, bo) as bos:
        assert await bos.next("inbox") == {"type": "inbox", "unread": 0, "challenges": []}
        press(site, ada, "/friends/ask/", name=name_of(site, bo))
        await inbox_where(bos, lambda frame: frame["unread"] == 1)
        press(site, bo, "/friends/ask/", name=name_of(site, ada))
        press(site, ada, "/challenges/", name=name_of(site, bo))
        (challenge,) = (await inbox_where(bos, lambda frame: frame["challenges"]))["challenges"]
        assert "Online" in fetch(site.urls[0], "/friends/", ada).text
        assert "Online" not in fetch(site.urls[0], "/friends/", bo).text
        table = press(site, bo, f"/challenges/{challenge['id']}/accept/")["go_to"].split("/")[2]
        assert (await bos.next("matched"))["table"] == table

    # The sender was between two pages. They are called until they have taken their seat.
    async with opened(site.urls[0], ME, ada) as adas:
        assert await adas.next("matched") == {"type": "matched", "table": table}
        await adas.next("inbox")
        async with at_table(site.urls[0], table, ada):
            await adas.send("sync")
            assert (await adas.next("matched", "inbox"))["type"] == "inbox"


async def test_friends_are_told_when_someone_comes_online(site):
    ada, bo = sign_up(site, 2)
    for one, other in ((ada, bo), (bo, ada)):
        press(site, one, "/friends/ask/", name=name_of(site, other))
    async with opened(site.urls[0], ME, ada) as adas:
        await adas.next("inbox")
        async with opened(site.urls[-1], ME, bo):
            await adas.next("friends")
            assert "Online" in fetch(site.urls[0], "/friends/lists.html", ada).text


async def test_open_pages_never_use_up_the_sockets_for_a_game(site):
    (ada,) = sign_up(site, 1)
    async with AsyncExitStack() as tabs:
        firsts = [
            await (await tabs.enter_async_context(opened(site.urls[0], ME, ada))).next() for _ in range(4)
        ]
        assert [frame.get("code") for frame in firsts] == [None, None, None, "too_many_sockets"]
        async with at_table(site.urls[0], create_table(site.urls[0], ada), ada) as seated:
            assert seated.seat == 0


async def test_a_visitor_is_turned_away_and_signing_out_closes_the_socket(site):
    (ada,) = sign_up(site, 1)
    async with opened(site.urls[0], ME) as visitor:
        assert (await visitor.next())["code"] == "signed_out"
    async with opened(site.urls[-1], ME, ada) as adas:
        await adas.send("flip")
        assert (await adas.next("error"))["code"] == "bad_request"
        fetch(site.urls[0], "/accounts/logout/", ada, {})
        await adas.next("closed")
        assert adas.socket.close_code == 4003


async def test_a_locked_rooms_table_refuses_a_strangers_socket_and_seat(site):
    ada, early, late = sign_up(site, 3)
    room = press(site, ada, "/rooms/new/", name="Den")["go_to"]
    code = fetch(site.urls[0], room, ada, {}).headers["Location"].split("/")[2]
    async with at_table(site.urls[-1], code, early) as watcher:
        press(site, ada, room + "lock/")
        await watcher.send("sit")
        assert (await watcher.next("error"))["code"] == "locked"
    async with opened(site.urls[-1], f"/ws/t/{code}/", late) as stranger:
        assert ((await stranger.next())["type"], stranger.socket.close_code) == ("closed", 4004)


async def test_someone_who_is_blocked_can_watch_no_more_of_the_rooms_games(site):
    ada, bo, seated, watching = sign_up(site, 4)
    room = press(site, ada, "/rooms/new/", name="Attic")["go_to"]
    code = fetch(site.urls[0], room, ada, {}).headers["Location"].split("/")[2]
    async with AsyncExitStack() as stack:
        host, friend, *blocked = [
            await stack.enter_async_context(at_table(site.urls[-1], code, each))
            for each in (ada, bo, seated, watching)
        ]
        for client in (friend, blocked[0]):
            await client.send("sit")
        while len(host.room["seats"]) < 3:
            await host.next("room")
        for each in (seated, watching):
            press(site, ada, "/friends/block/", name=name_of(site, each))
        await blocked[0].next("closed")
        await host.send("start", after=None)
        await blocked[1].next("closed")
        assert [client.socket.close_code for client in blocked] == [4004, 4004]
        assert name_of(site, ada) not in fetch(site.urls[0], room).text.split("At the table now")[1]
