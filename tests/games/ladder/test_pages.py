from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import Friendship, User
from games.ladder import charts, profile, standings
from games.ladder.ratings import mu_of
from games.models import Hand, Rating, Reflex
from tests.games.ladder.club import people, play
from tests.harness.web import whole_page

NOW = timezone.now()


def rate(user, points, games=10, pool="duel", played_at=NOW):
    Rating.objects.create(user=user, pool=pool, mu=mu_of(points), sigma=3, games=games, played_at=played_at)


def rows(client, query=""):
    return [row[:3] for row in client.get(f"/leaderboard/{query}").context["rows"]]


def test_the_leaderboard_leaves_out_provisional_and_banned_players(client, four):
    ada, bo, cy, di = four
    rate(ada, 1600)
    rate(bo, 1900, games=9)
    rate(cy, 2000)
    rate(di, 1700)
    rate(bo, 1400, pool="four")
    User.objects.filter(pk=cy.pk).update(banned_until=NOW + timedelta(days=1))
    User.objects.filter(pk=di.pk).update(banned_until=NOW - timedelta(days=1))
    assert rows(client) == [(1, "Di", 1700), (2, "Ada", 1600)]
    assert rows(client, "?board=four") == [(1, "Bo", 1400)]
    board = standings.by_rating("duel")
    assert (board.size(), board.row_of(ada.pk).rank, board.row_of(cy.pk)) == (2, 2, None)


def test_among_friends_neither_a_banned_friend_nor_a_banned_stranger_moves_a_rank(four):
    ada, bo, cy, di = four
    for user, points in zip(four, (1500, 1600, 1700, 1800), strict=True):
        rate(user, points)
    Friendship.objects.bulk_create(Friendship(user=ada, friend=friend) for friend in (bo, cy))
    User.objects.filter(pk__in=[cy.pk, di.pk]).update(banned_until=NOW + timedelta(days=1))
    board = standings.by_rating("duel").among_friends(ada.pk)
    assert [row[:2] for row in board.rows()] == [(1, "Bo"), (2, "Ada")]
    assert (board.size(), board.row_of(ada.pk).rank) == (2, 2)


def test_this_month_has_those_who_played_in_it(client, four):
    first = standings.month_start(timezone.now())
    rate(four[0], 1900, played_at=first - timedelta(seconds=1))
    rate(four[1], 1600, played_at=first)
    assert rows(client, "?period=month") == [(1, "Bo", 1600)]
    assert standings.month_start(datetime(2030, 3, 31, 23, 59, tzinfo=UTC)) == datetime(
        2030, 3, 1, tzinfo=UTC
    )


def test_your_own_row_shows_from_any_page_with_ties_in_order(client, db):
    users = people(*(f"Player {number}" for number in range(53)))
    for user in users:
        rate(user, 1500)
    client.force_login(users[51])
    page = client.get("/leaderboard/")
    assert (page.context["mine"].rank, len(page.context["rows"])) == (52, 50)
    assert '<a href="?page=2" title="Go to your page">52</a>' in page.text
    assert rows(client, "?page=2")[1] == rows(client, "?page=999")[1] == (52, "Player 51", 1500)
    assert rows(client, "?page=x")[0][0] == 1


def test_the_fastest_hands_need_enough_slaps(client, four):
    for user, slaps, ms in zip(four, (50, 49, 300), (410, 200, 390), strict=False):
        Hand.objects.create(user=user, slaps=slaps, median_ms=ms)
    assert rows(client, "?board=hands") == [(1, "Cy", 390), (2, "Ada", 410)]
    assert standings.fastest_hands().row_of(four[0].pk).rank == 2


@pytest.mark.parametrize(
    "address",
    [
        "/leaderboard/?board=x",
        "/leaderboard/?period=x",
        "/players/Nobody/",
        "/players/%00/",
        "/queue/?pool=x",
    ],
)
def test_an_address_that_names_nothing_is_not_found(client, db, address):
    assert client.get(address).status_code == 404


def test_a_profile_has_the_record_and_only_the_matches_that_the_viewer_may_find(client, four):
    ada, bo, cy, _ = four
    ranked = [play(ada, bo), play(ada, "otto"), play(bo, cy, ada, "pip")]
    private = play(bo, ada, kind="private")
    page = client.get("/players/aDA/")
    assert page.context["matches"] == ranked[::-1]
    assert "Won 2 of 2 games" in page.text
    assert "provisional" in page.text
    assert [points for _, points in profile.rating_history(ada.pk, "duel")][:2] == [1500, 1579]
    client.force_login(bo)
    page = client.get("/players/Ada/")
    assert page.context["matches"][0] == private
    assert "2 won, 1 lost" in whole_page(client, "/players/Ada/")


def test_a_profile_sums_up_the_reflexes_of_ranked_games(client, four):
    common = {"user": four[0], "match": play(*four[:2]), "card": 1}
    for outcome, pattern, score in [
        ("won", "pair", 310),
        ("beaten", "pair", 340),
        ("won", "pair", 5000),
        ("missed", "pair", None),
        ("missed", "sandwich", None),
        ("false", "", 200),
    ]:
        Reflex.objects.create(outcome=outcome, pattern=pattern, score=score, ranked=True, **common)
    Reflex.objects.create(outcome="won", pattern="run", score=100, ranked=False, **common)
    page = client.get("/players/Ada/figures.html")
    assert page.context["reactions"][1:] == (1, [("pair", 4, 3, 2, 340), ("sandwich", 1, 0, 0, None)])
    assert "<title>300–349: 2</title>" in page.text
    assert "<title>1050+: 1</title>" in page.text
    assert "<td>75%</td>" in page.text


def test_a_new_player_has_an_empty_profile(client, db):
    people("李 O'Neil")
    assert "No matches to show yet." in client.get("/players/李 O'Neil/").text


@pytest.mark.parametrize(
    ("ratings", "points"),
    [((1500, 1600, 1550), "40.0,146 216.0,10 392.0,78"), ((1500, 1500), "40.0,146 392.0,146")],
)
def test_the_rating_chart_fills_its_canvas(ratings, points):
    assert charts.line([(NOW, rating) for rating in ratings]).points == points
