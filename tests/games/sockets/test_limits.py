"""The limits and expulsions of a running site."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.sockets.limits import TokenBucket
from tests.harness import web
from tests.harness.clients import at_table, create_table, fetch, opened, sign_up
from tests.harness.process import free_port
from tests.harness.sites import embedded_site

LIMITS = {
    "ERS_MAX_SOCKETS_FOR_USER": 3,
    "ERS_MAX_SOCKETS_FOR_ADDRESS": 6,
    "ERS_MAX_WATCHERS": 8,
    "ERS_MAX_MISSED_CODES": 4,
    "ERS_MAX_MESSAGES_A_SECOND": 1000,
    "ERS_MAX_GAMES": 1,
}


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def site(request, tmp_path_factory):
    settings = LIMITS | {
        "ERS_SERVER": request.param,
        "ERS_TRUSTED_PROXIES": 1,
        "ERS_METRICS_PORT": free_port(),
    }
    with embedded_site(tmp_path_factory.mktemp("limits"), **settings) as site:
        site.sessions = iter(sign_up(site, 16))
        yield site


class Place:
    """A table with a host, reached as if through the proxy."""

    def __init__(self, site):
        self.url, self.host = site.urls[0], next(site.sessions)
        self.code = create_table(self.url, self.host)
        self.stack = AsyncExitStack()

    async def open(self, address, session=None, code=None):
        path = f"/ws/t/{code or self.code}/"
        client = await self.stack.enter_async_context(
            opened(self.url, path, session, X_Forwarded_For=address)
        )
        client.greeting = await client.next()
        return client


@pytest.fixture
async def place(site):
    place = Place(site)
    async with place.stack:
        yield place


async def refusal(client):
    await client.next("closed")
    return client.frames[-1]["code"], client.socket.close_code


def test_a_bucket_allows_a_burst_and_then_its_rate():
    bucket = TokenBucket(10, 0)
    assert [bucket.spend(0) for _ in range(30)] == [True] * 30
    assert [bucket.spend(at) for at in (100, 200, 250)] == [True, True, False]


async def test_one_user_has_only_so_many_sockets(site, place):
    session = next(site.sessions)
    clients = [await place.open(f"127.0.1.{number}", session) for number in range(4)]
    assert [client.greeting["type"] for client in clients[:3]] == ["snapshot"] * 3
    assert await refusal(clients[3]) == ("too_many_sockets", 4005)


async def test_one_address_has_only_so_many_sockets_whatever_it_claims_to_be(place):
    clients = [await place.open(f"127.9.9.{number}, 127.0.2.1") for number in range(7)]
    assert await refusal(clients[6]) == ("too_many_sockets", 4005)
    assert (await place.open("127.0.2.2")).greeting["type"] == "snapshot"


async def test_a_crowd_of_watchers_cannot_keep_a_player_out(place):
    watchers = [await place.open(f"127.0.3.{number}") for number in range(9)]
    assert watchers[7].greeting["type"] == "snapshot"
    assert await refusal(watchers[8]) == ("too_many_watchers", 4005)
    assert (await place.open("127.0.3.99", place.host)).greeting["type"] == "snapshot"


async def test_guessing_codes_is_throttled_on_pages_and_sockets_but_not_for_those_seated(place):
    guesser = {"X_Forwarded_For": "127.0.4.1"}
    assert [fetch(place.url, f"/t/XXXXX{n}/", **guesser).status for n in "34"] == [404, 404]
    for _ in range(2):
        assert (await place.open("127.0.4.1", code="XXXXXX")).socket.close_code == 4004
    assert [fetch(place.url, f"/t/{code}/", **guesser).status for code in (place.code, "XXXXXX")] == [
        429,
        429,
    ]
    assert await refusal(await place.open("127.0.4.1")) == ("too_fast", 4005)
    assert fetch(place.url, f"/t/{place.code}/", place.host, **guesser).status == 200
    assert (await place.open("127.0.4.1", place.host)).greeting["type"] == "snapshot"


async def test_a_flood_of_messages_closes_only_its_own_socket(place):
    flooder, host = await place.open("127.0.5.1"), await place.open("127.0.5.1", place.host)
    with suppress(ConnectionClosed):
        for _ in range(100_000):
            await flooder.send("pong", probe="none")
            await asyncio.sleep(0)
    assert await refusal(flooder) == ("too_fast", 4005)
    await host.send("add_bot", bot="pip")
    while len(host.room["seats"]) < 2:
        await host.next("room")


async def test_past_capacity_a_new_game_is_refused_however_often_it_is_asked_for(site, place):
    player = next(site.sessions)
    async with at_table(place.url, place.code, place.host) as host:
        code = fetch(place.url, "/play/bot/", player, form={}).headers["Location"].split("/")[2]
        latecomer = next(site.sessions)
        assert {fetch(place.url, "/play/bot/", latecomer, form={}).status for _ in range(130)} == {503}
        await host.send("add_bot", bot="pip")
        await host.send("start", after=None)
        assert (await host.next("not_started"))["cause"] == "full"
    async with at_table(place.url, code, player) as playing:
        await playing.send("leave", match=playing.match)
        await playing.next("recorded")


async def test_signing_out_closes_that_users_sockets_and_nobody_elses(site, place):
    host, other = (
        await place.open("127.0.7.1", place.host),
        await place.open("127.0.7.1", next(site.sessions)),
    )
    assert fetch(place.url, "/accounts/logout/", place.host, form={}).status == 302
    await host.next("closed")
    assert host.socket.close_code == 4003
    await other.send("sync")
    await other.next("snapshot")


async def test_metrics_are_on_a_port_of_their_own(site, place):
    host = await place.open("127.0.8.1", place.host)
    await host.send("add_bot", bot="pip")
    await host.send("start", after=None)
    await host.next("dealt")
    await host.send("leave", match=host.match)
    await host.next("recorded")
    text = web.fetch(f"http://127.0.0.1:{site.env['ERS_METRICS_PORT']}/metrics").text
    figures = dict(line.split() for line in text.splitlines() if line.startswith("slap_"))
    counts = ("move_seconds_count", "loop_lag_seconds_count", "sockets", "tables")
    assert all(float(figures[f"slap_{name}"]) > 0 for name in counts)
    assert figures['slap_task_delay_seconds_count{task="games.live.tasks.deal"}'] != "0.0"
    assert "slap_queue_wait_seconds_count" in figures
    assert fetch(place.url, "/metrics").status == 404
