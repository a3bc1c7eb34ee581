from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from games.live import heartbeat
from games.models import Case, Match, QueueEntry
from games.moderation import cases, overview, sanctions

from . import scenes

LISTS = ["accounts/user/", "games/match/", "games/livetable/", "games/case/", "games/action/"]


def listed(client, page, **query):
    return list(client.get(f"/admin/{page}", query).context["cl"].result_list)


def test_no_page_runs_more_queries_or_names_more_users_in_a_menu_as_the_site_grows(as_, owner, cheat, case):
    client = as_(owner)
    pages = ["", *LISTS, "auth/group/", "games/bot/", "games/maintenance/", "games/match/?q=Kärt"]
    pages += [f"accounts/user/{cheat.pk}/change/", f"games/case/{case.pk}/change/"]
    pages += [f"games/match/{case.match_id}/change/", f"games/case/{case.pk}/uphold/"]

    def grow(numbers):
        for number in numbers:
            first, second = (User.objects.create_user(f"{name} {number}") for name in ("Ann", "Bo"))
            scenes.slapped(cheat, scenes.finished(cheat, first), [200, 300])
            scenes.dealt(first, second)
            other = Case.objects.create(user=cheat, reporter=first, cause="report", match=case.match)
            cases.dismiss_case(other, owner, "No")
            sanctions.ban_user(second, owner, "Yes", FOR_GOOD)

    def cost(page):
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(f"/admin/{page}")
        assert answer.status_code == 200
        return page, len(queries), answer.text.count("<option")

    grow([0])
    list(map(cost, pages))  # fills the caches
    small = list(map(cost, pages))
    grow(range(1, 4))
    assert list(map(cost, pages)) == small


def test_a_list_counts_only_a_few_pages_ahead_yet_every_row_can_be_reached(as_, mod):
    User.objects.bulk_create(User(username=f"P{number}", name_key=f"p{number}") for number in range(300))
    client = as_(mod)
    assert "80 or more" in client.get("/admin/accounts/user/").text
    assert "301 in all" in client.get("/admin/accounts/user/", {"p": 14}).text
    assert listed(client, "accounts/user/", p=16) == [mod]
    assert client.get("/admin/accounts/user/", {"p": 17}).status_code == 302


def test_searches_and_filters_find_what_they_promise(as_, owner, cheat, victim, case, match):
    client, other = as_(owner), scenes.dealt(victim, owner, code="XYXYXY")
    sanctions.ban_user(cheat, owner, "A script", FOR_GOOD)
    for query in ({"q": "kÄ"}, {"q": "KART@example.org"}, {"standing": "banned"}):
        assert listed(client, "accounts/user/", **query) == [cheat]
    for query in ({"q": "kärt"}, {"q": match.pk}, {"q": "fjkmnp"}, {"status__exact": "finished"}):
        assert listed(client, "games/match/", **query) == [match]
    assert listed(client, "games/match/", q="Vic", game="duel") == [other, match]
    assert listed(client, "games/match/", game="four") == listed(client, "games/match/", game="private") == []
    assert listed(client, "games/case/", q="Kärt", status__exact="open") == [case]
    assert [len(listed(client, "games/action/", q=name)) for name in ("Olga", "Kärt", "Vic")] == [1, 1, 0]


@pytest.mark.parametrize("page", LISTS)
def test_bad_addresses_are_no_crash(as_, mod, page):
    client = as_(mod)
    for tail in (
        "?q=%00",
        "?p=x",
        "?p=-1",
        "?p=" + "9" * 30,
        "?o=1.2.3.4.5.6",
        "%00/change/",
        "x/ban/",
        "x/void/",
    ):
        due = {400} if tail.startswith("?") and "%00" in tail else {200, 302, 404}
        assert client.get(f"/admin/{page}{tail}").status_code in due, tail


def test_the_front_page_shows_how_the_site_is_doing(as_, mod, cheat, victim, case, store):
    now = timezone.now()
    Match.objects.update(created_at=now - timedelta(days=2))
    scenes.dealt(cheat, victim)
    QueueEntry.objects.create(user=mod, pool="four", joined_at=now, seen_at=now)
    heartbeat.beat(now)
    overview.days_before.cache_clear()
    seen = overview.overview(now + timedelta(milliseconds=1))
    assert (seen.online, seen.tables, seen.open_cases, seen.worker_is_alive) == (1, 1, 1, True)
    assert seen.queues == [("Duels", 0), ("Tables of four", 1), ("Sprint", 0)]
    assert [games for _, games in seen.days] == [1, 0, 1] + [0] * 11
    assert not overview.overview(now + timedelta(seconds=6)).worker_is_alive
    assert "Store down" not in as_(mod).get("/admin/").text


def test_the_front_page_still_opens_with_the_store_down(as_, mod):
    assert "Store down" in as_(mod).get("/admin/").text
