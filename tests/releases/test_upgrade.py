"""What each release stored still opens. The folders beside this file are never edited.

In each, `data-folder.zip` is the data folder of a stopped server, less its static files, and `backup.zip` is
what `ers backup` saved a moment earlier. `facts.json` and `replay.json` are what that server answered.
"""

import asyncio
import hashlib
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from django.db.migrations.loader import MigrationLoader

from games.replays import file
from games.replays.verifying import verify
from tests.harness.clients import QUICK, at_table, fetch
from tests.harness.sites import ROOT, Site
from tests.releases.added_fields import as_far_as

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=["data folder", "backup"])
def old(request, release, tmp_path_factory):
    """Today's server on the release's data, with the release's facts as attributes."""
    with Site(tmp_path_factory.mktemp("upgraded"), **QUICK) as site:
        data = site.env["ERS_DATA_DIR"]
        if request.param == "backup":
            site.ers("restore", release / "backup.zip")
        else:
            with zipfile.ZipFile(release / "data-folder.zip") as archive:
                archive.extractall(data)
        # The sessions would otherwise run out a year after the release, and the tests with them.
        query(data, "UPDATE django_session SET expire_date = '9000-01-01 00:00:00'")
        site.serve("web1").wait_for("is running")
        facts = json.loads((release / "facts.json").read_bytes())
        yield SimpleNamespace(url=site.urls[0], data=data, **facts)


def query(data, statement):
    with closing(sqlite3.connect(data / "slap.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def api(old, path):
    reply = fetch(old.url, "/api/v1" + quote(path))
    assert reply.status == 200, reply.text
    return json.loads(reply.text)


def test_released_migrations_are_unchanged(release):
    for line in (release / "migrations.sha256").read_text().splitlines():
        digest, name = line.split()
        source = (ROOT / name).read_text().encode()  # Git on Windows may have changed the line endings
        assert hashlib.sha256(source).hexdigest() == digest, f"Add a migration, and leave {name} as it was."


def test_every_migration_is_applied_and_every_reference_holds(old):
    applied = set(query(old.data, "SELECT app, name FROM django_migrations"))
    assert applied >= set(MigrationLoader(None).disk_migrations)
    assert query(old.data, "PRAGMA foreign_key_check") == []


def test_users_are_still_signed_in_and_their_passwords_hold(old):
    for name, session in old.sessions.items():
        assert name in fetch(old.url, "/accounts/", session).text
    assert fetch(old.url, "/accounts/login/", form={"login": "KÄBI", "password": old.password}).status == 302


def test_ratings_reactions_and_the_result_stand(old):
    for name, player in old.players.items():
        assert as_far_as(api(old, f"/players/{name}"), player) == player
    assert as_far_as(api(old, f"/matches/{old.match['id']}"), old.match) == old.match
    assert old.match["id"] in fetch(old.url, "/matches/").text
    assert old.match["id"] in fetch(old.url, "/matches/?player=" + quote("Käbi")).text


def test_the_replay_is_the_same_and_verifies_and_shows(old, release):
    page, released = old.match["url"], json.loads((release / "replay.json").read_bytes())
    replay = fetch(old.url, page + "replay.json").body
    assert as_far_as(json.loads(replay), released) == released
    assert list(verify(file.read(replay)).places) == [player["seat"] for player in old.match["players"]]
    assert all(player["name"] in fetch(old.url, page).text for player in old.match["players"])
    shown = fetch(old.url, page + "show.json")
    assert shown.status == 200
    assert shown.text.count('"type":"card"') == old.match["cards_laid"]


async def test_the_ranked_game_resumes_and_is_played_out_and_rated(old):
    code, before = old.ranked["table"], {player["name"]: player for player in old.match["players"]}
    async with (
        at_table(old.url, code, old.sessions["Left Hand"]) as left,
        at_table(old.url, code, old.sessions["Käbi"]) as right,
    ):
        assert left.match == old.ranked["match"]
        assert as_far_as(left.board, old.ranked["board"]) == old.ranked["board"]
        for player in (left, right):
            if player.board["turn"] == player.seat and player.board["turn_ends"]:
                await player.flip()
        await asyncio.gather(left.play(), right.play())
    for player in api(old, f"/matches/{left.match}")["players"]:
        assert player["rating_before"] == before[player["name"]]["rating_after"]
        assert (player["rating_after"] > player["rating_before"]) == (player["place"] == 1)
    assert verify(file.read(fetch(old.url, f"/matches/{left.match}/replay.json").body)).places


async def test_the_game_with_a_bot_resumes_and_is_recorded(old):
    async with at_table(old.url, old.bot["table"], old.sessions["Third Hand"]) as player:
        assert (player.match, player.seat) == (old.bot["match"], 0)
        assert as_far_as(player.board, old.bot["board"]) == old.bot["board"]
        await player.send("leave", match=player.match)
        await player.next("recorded")
    assert api(old, f"/matches/{player.match}")["status"] == "finished"


async def test_the_host_of_the_waiting_room_can_start_a_game(old):
    async with at_table(old.url, old.waiting_room, old.sessions["Host"]) as host:
        await host.send("add_bot", bot="pip")
        await host.send("start", after=None)
        assert (await host.next("dealt", "error", "not_started"))["type"] == "dealt"
