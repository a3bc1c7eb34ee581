"""Players and leaderboards in the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.ladder.ratings import mu_of
from games.models import Hand, Rating, Reflex


@pytest.fixture(autouse=True)
def rated(archive):
    now = timezone.now()
    for user, rating, games, days in ((archive.mari, 1600, 30, 90), (archive.jaan, 1550, 12, 0)):
        played = {"games": games, "wins": 7, "played_at": now - timedelta(days=days)}
        Rating.objects.create(user=user, pool="duel", mu=mu_of(rating), sigma=2, **played)
    Rating.objects.create(user=archive.liis, pool="duel", mu=mu_of(1900), sigma=7, games=2)


def names(client, board):
    return [row["name"] for row in client.get(f"/api/v1/leaderboards/{board}").json()["standings"]]


def test_a_player_has_their_ratings_and_only_their_ranked_reactions(client, archive):
    for match, score in (("first", 400), ("secret", 100)):
        slap = {"card": 4, "outcome": "won", "pattern": "pair", "score": score}
        Reflex.objects.create(user=archive.jaan, match_id=match, ranked=match == "first", **slap)
    player = client.get("/api/v1/players/jAAN").json()
    assert set(player) == {"name", "guest", "program", "banned", "joined", "ratings", "reactions", "versus"}
    assert player["name"] == "Jaan"
    assert player["ratings"][0].pop("history") == []
    assert player["ratings"] == [
        {"pool": "duel", "rating": 1550, "provisional": False, "games": 12, "wins": 7, "rank": 2}
    ]
    assert (player["reactions"]["good_slaps"], player["reactions"]["median_ms"]) == (1, 400)


def test_a_signed_in_caller_is_told_their_own_score_against_the_player(client, archive):
    assert client.get("/api/v1/players/Jaan").json()["versus"] is None
    client.force_login(archive.mari)
    assert client.get("/api/v1/players/Jaan").json()["versus"] == {"ahead": 1, "behind": 0}


def test_a_leaderboard_is_read_in_stretches(client):
    assert client.get("/api/v1/leaderboards/duel?start=1&limit=1").json() == {
        "size": 2,
        "standings": [{"rank": 2, "name": "Jaan", "score": 1550, "sample": 12}],
    }


def test_each_leaderboard_has_its_own_entrants(client, archive):
    Hand.objects.create(user=archive.liis, slaps=200, median_ms=350)
    assert names(client, "duel") == ["Mari", "Jaan"]
    assert names(client, "duel?period=month") == ["Jaan"]
    assert names(client, "four") == []
    assert names(client, "hands") == ["Liis"]
    User.objects.filter(username="Mari").update(banned_until=timezone.now() + timedelta(days=1))
    assert names(client, "duel") == ["Jaan"]
