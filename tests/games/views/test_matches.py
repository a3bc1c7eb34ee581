"""The list of matches, and a match's page."""

import html
import re

import pytest

from games.models import MatchPlayer
from tests.games.replays.archive import DUEL, archive, day
from tests.games.replays.played import keep

__all__ = ["archive"]

pytestmark = pytest.mark.usefixtures("archive")


def listed(response):
    return re.findall(r'class="listed panel" href="/matches/(\w+)/"', response.text)


def preview(response):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', response.text))


@pytest.mark.parametrize(
    ("viewer", "query", "expected"),
    [
        (None, "", "last four first"),
        ("jaan", "", "last four first"),
        ("mari", "", "last four secret first"),
        (None, "player=mARI", "last first"),
        ("jaan", "player=Mari", "last first"),
        ("liis", "player=Mari", "last secret first"),
        ("liis", "player=Jaan", "four first"),
        ("mari", "pool=duel", "last first"),
        ("liis", "pool=four&player=Liis", "four"),
        ("mari", "since=2026-03-01&until=2026-03-03", "four secret first"),
        (None, "since=2026-03-04&until=9999-12-31&player=Liis", "last"),
    ],
)
def test_the_page_and_the_api_list_the_same_matches(client, archive, viewer, query, expected):
    if viewer:
        client.force_login(getattr(archive, viewer))
    assert listed(client.get(f"/matches/?{query}")) == expected.split()
    answer = client.get(f"/api/v1/matches?{query}").json()
    assert [match["id"] for match in answer["matches"]] == expected.split()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("player=Nobody", "No player has that name."),
        ("since=soon", "Enter a valid date."),
        ("since=2026-03-02&until=2026-03-01", "The last day comes before the first."),
        ("cursor=99999999999999999999-x", "There is no such page."),
        ("since=2030-01-01", "No match fits these filters."),
    ],
)
def test_an_empty_list_says_why(client, query, message):
    response = client.get(f"/matches/?{query}")
    assert (listed(response), message in response.text) == ([], True)


def test_older_pages_keep_the_filter_and_lose_no_match(client, archive, django_assert_max_num_queries):
    tied = [keep(DUEL, [archive.mari, None], id=f"m{n:02}", created_at=day(9)).id for n in range(20)]
    with django_assert_max_num_queries(10):
        first = client.get("/matches/?player=Mari")
    keep(DUEL, [archive.mari, None], created_at=day(10))
    second = client.get("/matches/" + html.unescape(re.search(r'rel="next" href="(.*?)"', first.text)[1]))
    assert listed(first) + listed(second) == [*reversed(tied), "last", "first"]
    assert 'rel="next"' not in second.text


def test_a_link_unfurls_with_its_players_moment_and_result(client):
    shown = preview(client.get("/matches/last/?card=4"))
    assert (shown["title"], shown["description"]) == ("Liis vs Mari, at card 4", "Liis won after 13 cards.")
    assert shown["url"] == "http://testserver/matches/last/?card=4"
    assert preview(client.get("/matches/last/?card=²"))["title"] == "Liis vs Mari"


def test_a_bot_is_labelled_where_a_link_unfurls(client):
    MatchPlayer.objects.filter(match="last", place=1).update(user=None, bot="otto")
    shown = preview(client.get("/matches/last/"))
    assert (shown["title"], shown["description"]) == ("Otto (bot) vs Mari", "Otto (bot) won after 13 cards.")


def test_a_private_match_opens_for_whoever_has_its_link_but_is_not_indexed(client):
    assert '<meta name="robots" content="noindex">' in client.get("/matches/secret/").text
    assert "noindex" not in client.get("/matches/last/").text
    assert client.get("/matches/secreT/").status_code == 404


def test_a_void_match_says_why(client):
    assert "A moderator made it void. A &lt;b&gt;script&lt;/b&gt;." in client.get("/matches/void/").text


def test_names_lead_to_profiles(client):
    assert '<a href="/players/Jaan/">' in client.get("/matches/first/").text


def test_only_its_players_are_offered_a_report(client, archive):
    assert "Report a player" not in client.get("/matches/first/").text
    for user, offered in ((archive.liis, False), (archive.jaan, True)):
        client.force_login(user)
        assert ("Report a player" in client.get("/matches/first/").text) == offered


def test_a_deleted_players_name_appears_nowhere(client, archive):
    named = ["/matches/", "/matches/first/", "/matches/first/show.json", "/api/v1/matches/first"]
    assert all("Jaan" in client.get(address).text for address in named)
    archive.jaan.delete()
    for address in [*named, "/matches/first/replay.json"]:
        response = client.get(address)
        assert (response.status_code, "Jaan" in response.text) == (200, False)


def test_a_lost_rating_is_written_with_a_minus_sign(client):
    MatchPlayer.objects.filter(match="first").update(rating_before=1500, rating_after=1421)
    for path in ("/matches/", "/matches/first/"):
        assert ">\N{MINUS SIGN}79<" in client.get(path).text


def test_a_listed_match_in_no_pool_is_among_its_players_matches(client, archive):
    keep(DUEL, [archive.mari, archive.jaan], id="cup", created_at=day(5), kind="private", listed=True)
    assert listed(client.get("/matches/?player=Mari")) == ["cup", "last", "first"]
    assert listed(client.get("/matches/?player=Mari&pool=duel")) == ["last", "first"]


def test_a_bots_name_finds_its_matches_that_the_viewer_may_list(client, archive):
    MatchPlayer.objects.filter(match__in=["first", "secret"], seat=1).update(user=None, bot="pip")
    MatchPlayer.objects.filter(match="four").update(user=None, bot="pip")
    MatchPlayer.objects.filter(match="last", seat=0).update(user=None, bot="zap")
    assert listed(client.get("/matches/?player=PIP")) == ["four", "first"]
    assert listed(client.get("/matches/?player=Pip&pool=duel")) == ["first"]
    client.force_login(archive.mari)
    assert listed(client.get("/matches/?player=Pip")) == ["four", "secret", "first"]
    found = client.get("/api/v1/matches?player=Pip").json()["matches"]
    assert [match["id"] for match in found] == ["four", "secret", "first"]


def test_dates_and_the_pages_days_are_the_readers_but_the_apis_are_in_utc(client):
    client.cookies["time_zone"] = "Europe/Tallinn"
    assert "March 4, 2026, 1 a.m. EET" in client.get("/matches/four/").text
    assert listed(client.get("/matches/?since=2026-03-04")) == ["last", "four"]
    (match,) = client.get("/api/v1/matches?since=2026-03-04").json()["matches"]
    assert match["created_at"] == "2026-03-04T12:00:00Z"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_ends_of_the_calendar_are_days_in_any_zone(client, zone):
    client.cookies["time_zone"] = zone
    assert len(listed(client.get("/matches/?since=0001-01-01&until=9999-12-31"))) == 3


@pytest.mark.parametrize("zone", ["", "Europe", "Mars/Olympus", "../UTC", "A" * 300])
def test_an_unknown_zone_is_utc(client, zone):
    client.cookies["time_zone"] = zone
    assert "March 3, 2026, 11 p.m. UTC" in client.get("/matches/four/").text
