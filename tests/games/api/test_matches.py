"""Matches in the API. The tests of the list's page check that both list the same."""

import json

import pytest

from games.api import matches
from games.models import Match, MatchPlayer

pytestmark = pytest.mark.usefixtures("archive")


def test_a_match_has_what_its_page_shows_and_no_more(client, archive):
    MatchPlayer.objects.filter(match="secret", seat=0).update(rating_before=1500, best_ms=400)
    archive.liis.delete()
    match = client.get("/api/v1/matches/secret").json()
    assert match.pop("setup")["rules"]["limit"] == 8
    winner, deleted = match.pop("players")
    assert match == {
        "id": "secret",
        "url": "/matches/secret/",
        "kind": "private",
        "pool": None,
        "status": "finished",
        "void": None,
        "cards_laid": 13,
        "created_at": "2026-03-02T12:00:00Z",
        "ended_at": None,
    }
    assert (winner["name"], winner["place"], winner["best_ms"]) == ("Mari", 1, 400)
    assert (deleted["name"], deleted["bot"], deleted["slaps_won"]) == (None, False, 1)


def test_a_void_match_says_why_and_claims_no_rating(client):
    MatchPlayer.objects.update(rating_before=1500, rating_after=1520)
    match = client.get("/api/v1/matches/void").json()
    assert match["void"] == {"cause": "admin", "reason": "A <b>script</b>."}
    assert [player["rating_after"] for player in match["players"]] == [None, None]


def test_the_replay_is_the_file_that_the_page_gives(client):
    assert (
        client.get("/api/v1/matches/last/replay").content == client.get("/matches/last/replay.json").content
    )


def test_cursors_walk_the_ranked_and_the_callers_own_once_each(client, archive):
    client.force_login(archive.mari)
    pages = [client.get("/api/v1/matches?limit=1").json()]
    while pages[-1]["next"]:
        pages.append(client.get("/api/v1/matches", {"limit": 1, "cursor": pages[-1]["next"]}).json())
    assert [page["matches"][0]["id"] for page in pages] == ["last", "four", "secret", "first"]


def test_the_export_reads_each_batch_only_once_the_last_is_sent(client, archive, monkeypatch):
    monkeypatch.setattr(matches, "EXPORT_BATCH", 1)

    def ids(response, meanwhile=None):
        found = []
        for chunk in response.streaming_content:
            found += [json.loads(line)["id"] for line in chunk.splitlines()]
            Match.objects.filter(id=meanwhile).update(status="void")
        return found

    def export(query="", meanwhile=None):
        response = client.get(f"/api/v1/players/mari/export?{query}")
        assert (response.streaming, response["Content-Type"]) == (True, "application/x-ndjson")
        return ids(response, meanwhile)

    assert export() == ["last", "first"]
    client.force_login(archive.liis)
    assert export() == ["last", "secret", "first"]
    assert export("until=2026-03-02") == ["secret", "first"]
    assert export(meanwhile="first") == ["last", "secret"]
