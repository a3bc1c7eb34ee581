from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import notices
from accounts.models import FormerName, Notice, User
from games.models import Action
from games.moderation import cases, sanctions

from . import scenes

PAGE, READ = "/accounts/notices/", "/accounts/notices/read/"
RENAMED = "A moderator changed your name"


def signed_in_as(name, password=scenes.PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return get_user(client)


def test_a_renamed_player_is_told_behind_the_bell_and_reads_it_once_on_all_devices(as_, mod, cheat, victim):
    sanctions.rename_user(cheat, mod, "For the log only", "Player 7")
    phone, laptop, notice = as_(cheat), as_(cheat), Notice.objects.get()
    as_(victim).post(READ, {"notice": notice.pk})
    assert RENAMED not in as_(victim).get(PAGE).text
    assert "<b>1</b>" in laptop.get("/rules/").text
    assert "from \u2068Kärt\u2069 to \u2068Player 7\u2069" in phone.get(PAGE).text
    assert "Sisse saad logida mõlemaga" in laptop.get(PAGE, headers={"Accept-Language": "et"}).text
    notices.notify(cheat.pk, notices.RENAMED, old="A", new="B", is_guest=False)
    phone.post(READ, {"notice": notice.pk})
    assert [each.is_read for each in notices.latest(cheat)] == [False, True]
    phone.post(READ, {"notice": notice.pk + 1})
    assert "<b hidden>0</b>" in laptop.get("/rules/").text


def test_marking_as_read_takes_a_number(as_, cheat):
    for number in ("", "x", "9" * 30):
        assert as_(cheat).post(READ, {"notice": number}).status_code == 400


def test_old_names_sign_in_until_a_moderator_gives_them_out(client, mod, cheat, victim):
    for name in ("Player 7", "Player 8"):
        sanctions.rename_user(cheat, mod, "Rude", name)
    assert [signed_in_as(name) for name in ("KÄRT", "player 7", "Player 8")] == [cheat] * 3
    assert signed_in_as("Kärt", "wrong").is_anonymous
    assert client.get("/players/Kärt/").status_code == 404
    sanctions.rename_user(victim, mod, "The real one", "Kärt")
    assert signed_in_as("Kärt") == victim


def test_renames_from_an_earlier_release_sign_in_too(mod, cheat, victim):
    for old in ("Rude", "Vic", "…"):
        Action.objects.create(kind="rename", by=mod, user=cheat, old_name=old, new_name="Kärt")
    Action.objects.create(kind="rename", by=mod, user_id=999, old_name="Gone", new_name="…")
    keep = import_module("accounts.migrations.0006_former_names").keep_former_names
    keep(apps, SimpleNamespace(connection=connection))
    assert FormerName.objects.get().username == "Rude"
    assert signed_in_as("rude") == cheat


@pytest.mark.parametrize(
    ("decide", "words"), [(cases.uphold_case, "agreed with it"), (cases.dismiss_case, "no reason to act")]
)
def test_a_reporter_hears_the_outcome(as_, mod, match, cheat, victim, decide, words):
    cases.file_report(match, victim, cheat, "cheating", "")
    decide(cheat.cases.get(), mod, "For the log only")
    page = as_(victim).get(PAGE).text
    assert words in page
    assert "For the log only" not in page
    assert Notice.objects.get().user == victim


def test_a_refund_is_told_once_and_shown_wherever_the_loss_is(client, as_, mod, case, match, cheat, victim):
    second, won = scenes.finished(cheat, victim), scenes.finished(victim, cheat)
    lost = -sum(seat.rating_change for seat in victim.seats.filter(place=2))
    pages = {"/matches/": 2, "/players/Vic/": 2, match.get_absolute_url(): 1, won.get_absolute_url(): 0}
    assert not any("Refunded" in client.get(page).text for page in pages)
    cases.uphold_case(case, mod, "A script", refund=True)
    assert {page: client.get(page).text.count("Refunded") for page in pages} == pages
    [told] = notices.latest(victim)
    assert told.text.endswith(f"2 games to a player who broke the rules. Rating refunded: +{lost}.")
    assert told.link == second.get_absolute_url()
    with CaptureQueriesContext(connection) as queries:
        client.get("/matches/")
    assert sum("games_ratingchange" in query["sql"] for query in queries) == 1


def test_notices_are_bounded_and_cost_a_page_one_query(as_, cheat):
    for number in range(notices.KEPT + 2):
        notices.notify(cheat.pk, notices.RENAMED, old="A", new=str(number), is_guest=False)
    assert [notice.data["new"] for notice in cheat.notices.order_by("id")] == list(map(str, range(2, 52)))
    Notice.objects.create(user=cheat, kind="from_a_newer_release")
    client = as_(cheat)
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/rules/").text
    assert "<b>50</b>" in page
    assert sum("accounts_notice" in query["sql"] for query in queries) == 1


def test_notices_are_in_the_admin_and_the_download_and_go_with_the_account(as_, owner, cheat):
    sanctions.rename_user(cheat, owner, "Rude", "Player 7")
    assert RENAMED in as_(owner).get("/admin/accounts/notice/", {"q": "player 7"}).text
    got = as_(cheat).post("/accounts/export/").json()
    assert (got["notices"][0]["data"]["new"], got["former_names"]) == ("Player 7", ["Kärt"])
    cheat.delete()
    assert not Notice.objects.exists()
    assert User.objects.create_user("Kärt")
