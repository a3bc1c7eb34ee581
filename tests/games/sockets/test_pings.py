"""Pings and stalls, on each real server and through the real proxy."""

import asyncio
import signal
from contextlib import AsyncExitStack

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode

from games.referee import timing
from games.rules.patterns import PATTERNS, patterns_on
from tests.ers_site.test_proxy import Proxy, caddy
from tests.harness.clients import Client, at_table, create_table, sign_up
from tests.harness.process import Process, free_port
from tests.harness.sites import embedded_site

__all__ = ["caddy"]

DELAY = 200  # ms


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def site(request, tmp_path_factory):
    with embedded_site(
        tmp_path_factory.mktemp("pings"), ERS_SERVER=request.param, ERS_COUNTDOWN_MS=20
    ) as site:
        yield site


@pytest.fixture
def slow_pages(monkeypatch):
    send = Client.send

    async def dawdle(self, kind, **fields):
        await asyncio.sleep(DELAY / 1000 * (kind == "pong"))
        await send(self, kind, **fields)

    monkeypatch.setattr(Client, "send", dawdle)


async def counted_trip(url, session):
    async with at_table(url, create_table(url, session), session) as client:
        while not client.room["seats"][0]["presence"]["round_trip"]:
            await client.next()
        return client.room["seats"][0]["presence"]["round_trip"]


@pytest.mark.usefixtures("slow_pages")
async def test_pings_pass_through_the_proxy_and_cap_a_page_that_dawdles(site, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    proxy = Proxy(tmp_path, site.urls[0].removeprefix("http://"), ERS_PUBLIC_URL=url, PROXY_HTTP_PORT=port)
    (session,) = sign_up(site, 1)
    with Process(proxy.entrypoint + proxy.command, tmp_path / "log", env=proxy.env) as process:
        process.wait_for("serving initial configuration")
        assert timing.DRAWING <= await counted_trip(url, session) < DELAY
        # It is the client that answers, and not the proxy: one that will not has no cap.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(ClientProtocol, "send_frame", _unless_pong(ClientProtocol.send_frame))
            assert await counted_trip(url, session) >= DELAY


def _unless_pong(send_frame):
    return lambda self, frame: frame.opcode == Opcode.PONG or send_frame(self, frame)


@pytest.mark.usefixtures("slow_pages")
async def test_an_operator_can_switch_pings_off(tmp_path):
    with embedded_site(tmp_path, ERS_TIME_PINGS="off") as site:
        assert await counted_trip(site.urls[0], *sign_up(site, 1)) >= DELAY


async def test_half_a_second_in_which_the_server_was_stopped_is_no_part_of_a_score(site):
    sessions = sign_up(site, 2)
    code = create_table(site.urls[0], sessions[0])
    async with AsyncExitStack() as stack:
        host, guest = [
            await stack.enter_async_context(at_table(site.urls[0], code, each)) for each in sessions
        ]
        await guest.send("sit")
        await host.send("configure", rules={"patterns": PATTERNS}, pace="blitz", turn_ms=30_000)
        while len(host.room["seats"]) < 2:
            await host.next()
        await host.send("start", after=None)
        while not (host.board and patterns_on(host.board["pile"], PATTERNS)):
            await host.next("go", "card", "taken")
            if host.board["turn"] is not None and not patterns_on(host.board["pile"], PATTERNS):
                mover = (host, guest)[host.board["turn"]]
                await mover.send("flip", match=host.match, pile=host.board["piles"], card=host.board["laid"])
        site.processes["web1"].signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(0.1)
            for player, reaction in ((host, 100), (guest, 90)):
                await player.send("slap", match=host.match, card=host.board["laid"], reaction=reaction)
            await asyncio.sleep(0.5)
        finally:
            site.processes["web1"].signal(signal.SIGCONT)
        slaps = (await host.next("taken"))["taking"]["slaps"]
    assert all(slap["score"] < 400 < slap["arrived"] for slap in slaps)
    assert all(len(slap["trips"]) == 2 for slap in slaps)
