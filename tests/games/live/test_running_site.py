"""Scripted players against the real processes, embedded and on the cluster."""

import asyncio
import json
import re
from contextlib import AsyncExitStack

import pytest

from games.rules.patterns import PATTERNS
from tests.harness.clients import QUICK, at_table, create_table, fetch, opened, sign_up
from tests.harness.sites import running_site

SETTINGS = QUICK | {"ERS_BOT_AFTER_MS": 1500}


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, tmp_path_factory):
    with running_site(request, tmp_path_factory.mktemp(request.param), **SETTINGS) as site:
        site.sessions = iter(sign_up(site, 24))
        yield site


async def queue_up(url, session):
    async with opened(url, "/ws/queue/", session) as queue:
        return (await queue.next("matched"))["table"]


@pytest.fixture
async def duel(site):
    """Two players, each on their own web process if there are two, as their ranked game begins."""
    seats = [(site.urls[0], next(site.sessions)), (site.urls[-1], next(site.sessions))]
    first, second = await asyncio.gather(*(queue_up(*seat) for seat in seats))
    assert first == second
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(at_table(url, first, session)) for url, session in seats]
        for player, (url, session) in zip(players, seats, strict=True):
            player.url, player.session, player.code = url, session, first
        yield players


async def test_a_ranked_game_is_played_rated_and_kept_just_as_it_was_seen(site, duel):
    async with at_table(site.urls[0], duel[0].code) as watcher:
        recorded, _ = await asyncio.gather(*(player.play() for player in duel))
        await watcher.next("recorded")
    (over,) = [frame for frame in duel[0].frames if frame["type"] == "over"]
    winner, loser = (recorded["results"][seat] for seat in over["ending"]["places"])
    assert (winner["rating_before"], winner["rating_after"], loser["rating_after"]) == (1500, 1579, 1421)

    replay = json.loads(fetch(site.urls[0], f"/matches/{duel[0].match}/replay.json").text)
    assert (replay["format"], replay["events"][0]["type"], replay["events"][-1]) == (1, "dealt", over)
    assert "Player" not in json.dumps(replay)
    laid = {card for event in replay["events"] for card in event.get("board", {}).get("pile", [])}
    for client in (*duel, watcher):
        events = [frame for frame in client.frames if "seq" in frame]
        first = client.frames[0]["view"]["seq"] + 1
        assert [event["seq"] for event in events] == list(range(first, first + len(events)))
        moves = [event for event in events if "board" in event]
        assert all(move in replay["events"] for move in moves)
        assert set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(client.frames))) <= laid
    assert duel[0].match in fetch(site.urls[-1], "/matches/").text


async def test_someone_alone_in_the_queue_plays_a_bot(site):
    session = next(site.sessions)
    async with at_table(site.urls[-1], await queue_up(site.urls[0], session), session) as player:
        results = (await player.play())["results"]
    assert [seat["bot"] is not None for seat in player.room["seats"]] == [False, True]
    assert any(
        frame["type"] == "card" and frame["seat"] == 1 and not frame["auto"] for frame in player.frames
    )
    assert (results[0]["rating_after"] not in {1500, None}, results[1]["rating_after"]) == (True, None)


async def test_a_second_tab_takes_the_seat_and_queueing_leads_back_to_the_game(site, duel):
    first = duel[0]
    await first.next("go")
    assert await queue_up(site.urls[-1], first.session) == first.code
    async with at_table(site.urls[-1], first.code, first.session) as second:
        await first.next("closed")
        assert (first.socket.close_code, second.seat, second.match) == (4001, first.seat, first.match)
        await second.send("leave", match=second.match)
        over = await duel[1].next("over")
    assert over["ending"]["places"] == [duel[1].seat, first.seat]


async def test_bad_input_gets_an_error_and_changes_nothing(site, duel):
    await asyncio.gather(*(player.next("go") for player in duel))
    mover, other = sorted(duel, key=lambda player: player.seat != player.board["turn"])
    flip = {"type": "flip", "match": mover.match, "pile": 0, "card": 0}
    slap = {"type": "slap", "match": mover.match, "card": 0}
    bad = [
        ("{", "bad_frame"),
        (b"\x00", "bad_frame"),
        ("[" * 900, "bad_request"),
        ({"type": "cheat"}, "bad_request"),
        ({"card": 1}, "bad_request"),
        (flip, "not_your_turn"),
        (flip | {"seat": mover.seat}, "bad_request"),
        (flip | {"card": "0"}, "bad_request"),
        (flip | {"card": 10**30}, "bad_request"),
        (slap | {"reaction": -1}, "bad_request"),
        (slap | {"reaction": 1e300}, "bad_request"),
        (slap | {"reaction": "fast"}, "bad_request"),
        (slap | {"reaction": None}, "bad_request"),
        (slap | {"reaction": float("nan")}, "bad_frame"),
        (slap | {"card": 1, "reaction": 300}, "no_such_card"),
        ({"type": "start", "after": None}, None),
        ({"type": "add_bot", "bot": "pip"}, "ranked_table"),
    ]
    for frame, code in bad:
        await other.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        if code:
            error = await other.next("error")
            assert (error["code"], bool(error["message"])) == (code, True), frame
    async with at_table(site.urls[0], mover.code) as watcher:
        await watcher.flip()
        assert (await watcher.next("error"))["code"] == "not_seated"
        assert (watcher.board["laid"], watcher.board["burned"]) == (0, 0)
    await mover.flip()
    assert (await other.next("card"))["board"]["laid"] == 1


async def test_slaps_that_land_together_have_one_winner_and_cost_the_other_nothing(site):
    host, guest = next(site.sessions), next(site.sessions)
    code = create_table(site.urls[0], host)
    async with at_table(site.urls[0], code, host) as one, at_table(site.urls[-1], code, guest) as two:
        await two.send("sit")
        while len(one.room["seats"]) < 2:
            await one.next("room")
        await one.send("configure", rules={"patterns": PATTERNS, "limit": 20}, pace="normal", turn_ms=2000)
        while not any(frame["type"] == "taken" and frame["taking"]["slaps"] for frame in one.frames):
            await one.send("start", after=one.match)
            results, _ = await asyncio.gather(one.play(), two.play())
    takings = [frame for frame in one.frames if frame["type"] == "taken"]
    assert takings == [frame for frame in two.frames if frame["type"] == "taken"]
    assert sum(result["slaps_won"] for result in results["results"]) > 0
    assert [result["false_slaps"] for result in results["results"]] == [0, 0]
    assert all(frame["board"]["burned"] == 0 for frame in takings)


async def test_a_table_that_is_not_there_says_so(site):
    async with opened(site.urls[0], "/ws/t/NOSUCH/") as client:
        await client.next("closed")
    assert client.socket.close_code == 4004


async def test_the_queue_is_for_those_who_signed_up(site):
    async with opened(site.urls[0], "/ws/queue/") as client:
        assert (await client.next())["code"] == "signed_out"


async def test_a_newcomer_who_presses_nothing_sees_the_bot_lay_the_first_card(site):
    session = next(site.sessions)
    code = fetch(site.urls[0], "/play/bot/", session, form={}).headers["Location"].split("/")[2]
    async with at_table(site.urls[0], code, session) as player:
        card = await player.next("card")
    assert (card["seat"], card["auto"]) == (1, False)
