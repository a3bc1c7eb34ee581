"""Tokens on the sockets of a real site, and the example program of docs/bots.md."""

import json
import sys
from types import SimpleNamespace

import pytest

from tests.harness import environment
from tests.harness.clients import QUICK, at_table, fetch, opened, post_json, sign_up
from tests.harness.process import Process
from tests.harness.sites import ROOT, running_site

_MAKE_TOKENS = """
from accounts import tokens
from accounts.models import Token, User
member = User.objects.latest("id")
program = tokens.make_program(member, f"AnaBot {member.pk}")
print(member.pk, tokens.make(program, "all", Token.Scope.values))
print(tokens.make(member, "mine", ["read", "tables"]))
"""
_ACT = """
from accounts import tokens
from accounts.models import FOR_GOOD, User
from accounts.personal_data import delete_account
member = User.objects.get(pk={member})
{act}
"""


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, tmp_path_factory):
    settings = QUICK | {"ERS_PACE_NORMAL_MS": 150, "ERS_PACE_RELAXED_MS": 700}
    with running_site(request, tmp_path_factory.mktemp(request.param), **settings) as running:
        yield running


@pytest.fixture
def member(site):
    (session,) = sign_up(site, 1)
    number, program, own = site.shell(_MAKE_TOKENS).split()
    return SimpleNamespace(
        id=number, session=session, secret=program, program=f"Bearer {program}", own=f"Bearer {own}"
    )


def new_table(site, token, **terms):
    return json.loads(post_json(site.urls[0], "/api/v1/tables", None, terms, Authorization=token).text)


async def test_the_example_sits_down_plays_a_whole_game_and_is_labelled(site, member, tmp_path):
    code = new_table(site, member.own, least_reaction=600)["code"]
    command = [sys.executable, ROOT / "examples" / "program.py", site.urls[-1], code]
    with Process(command, tmp_path / "log", env=environment.only(SLAP_TOKEN=member.secret)) as example:
        async with at_table(site.urls[0], code, member.session) as person:
            while len(person.room["seats"]) < 2:
                await person.next()
            assert [seat["program"] for seat in person.room["seats"]] == [False, True]
            rules = {"patterns": ["pair", "sandwich"], "target": 1, "limit": 10}
            await person.send("configure", rules=rules, pace="relaxed", turn_ms=30_000)
            slaps = []
            while not slaps:  # a short deal may hold no pattern
                await person.send("start", after=person.match)
                while (frame := await person.next())["type"] != "recorded":
                    slaps += frame.get("taking", {}).get("slaps", [])
                    if "board" in frame and person.board["turn"] == 0 and person.board["turn_ends"]:
                        await person.flip()
        example.wait_for("places")
    assert [(slap["seat"], slap["score"]) for slap in slaps] == [(1, 600)]
    assert not any(frame["auto"] for frame in person.frames if frame["type"] == "card")
    assert ">program<" in fetch(site.urls[0], f"/matches/{person.match}/").text


def test_the_manual_points_to_that_example():
    assert "../examples/program.py" in (ROOT / "docs" / "bots.md").read_text()


async def test_a_persons_token_runs_their_table_and_cannot_play_or_run_anothers(site, member):
    path, theirs = (
        new_table(site, token, keep_seat=False)["socket"] for token in (member.own, member.program)
    )
    async with opened(site.urls[0], path + "?screen=true", Authorization=member.own) as remote:
        assert (await remote.next("snapshot"))["me"] is None
        for kind, fields in (("sit", {}), ("slap", {"match": "M", "card": 1, "reaction": 1})):
            await remote.send(kind, **fields)
            assert (await remote.next("error"))["code"] == "forbidden"
        for bot in ("pip", "zap"):
            await remote.send("add_bot", bot=bot)
        await remote.send("start", after=None)
        await remote.next("dealt")
    async with opened(site.urls[0], theirs, Authorization=member.own) as stranger:
        await stranger.send("add_bot", bot="pip")
        assert (await stranger.next("error"))["code"] == "not_seated"


@pytest.mark.parametrize("path", ["/ws/queue/", "/ws/runs/abc/"])
async def test_no_token_gets_into_the_queue_or_a_run(site, member, path):
    for token in (member.program, member.own):
        async with opened(site.urls[0], path, member.session, Authorization=token) as client:
            assert (await client.next())["code"] == "forbidden"


@pytest.mark.parametrize(
    "site", ["cluster"], indirect=True
)  # no shell can reach an embedded server's sockets
@pytest.mark.parametrize(
    "act",
    [
        "tokens.revoke(member.programs.get().tokens.get())",
        "member.banned_until = FOR_GOOD; member.save()",
        "delete_account(member)",
    ],
)
async def test_a_programs_open_sockets_close_at_once_and_stay_closed(site, member, act):
    path = new_table(site, member.program)["socket"]
    async with opened(site.urls[-1], path, Authorization=member.program) as program:
        await program.next("snapshot")
        site.shell(_ACT.format(member=member.id, act=act))
        await program.next("closed")
        assert program.socket.close_code == 4003
    async with opened(site.urls[0], path, Authorization=member.program) as again:
        assert (await again.next())["code"] == "bad_token"
