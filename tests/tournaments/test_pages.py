"""Creating, joining and steering a tournament, and what is left of it afterwards."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import merging
from accounts.models import User
from accounts.personal_data import delete_account, everything_about
from games.live import facade
from games.models import Case, MatchPlayer
from games.referee.commands import Connect
from tests.games.ladder.club import people
from tests.harness.web import whole_page
from tournaments import board, entries, models, organiser
from tournaments.models import Entrant, Tournament

pytestmark = pytest.mark.usefixtures("store")

FORM = {"name": "5B", "format": "arena", "minutes": 20, "length": "sprint", "best_of": 1}
FORM |= {"seeding": "rating", "start": "press"}


def guest_in(cup, name):
    """A new browser, and the page that joining leads it to."""
    client = Client()
    return client, client.post(f"{cup.url}join/", {"name": name, "next": cup.url}, follow=True)


def test_a_double_click_creates_one_tournament_at_the_readers_time(as_):
    client = as_(*people("Tea"))
    client.cookies["time_zone"] = "Asia/Tokyo"
    day = (timezone.now() + timedelta(days=2)).date()
    form = FORM | {"start": "time", "starts_at": f"{day}T19:00"}
    assert client.post("/tournaments/new/", form).url == client.post("/tournaments/new/", form).url
    assert Tournament.objects.get().starts_at == datetime(day.year, day.month, day.day, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"name": "!!!"}, "needs a letter"),
        ({"name": "a\u202eb"}, "cannot be shown"),
        ({"minutes": ""}, "required"),
        ({"minutes": 999}, "360"),
        ({"start": "time"}, "required"),
        ({"start": "time", "starts_at": "2020-01-01T10:00"}, "has passed"),
        ({"start": "time", "starts_at": "9999-01-01T10:00"}, "30 days"),
    ],
)
def test_a_faulty_form_says_why(as_, wrong, complaint):
    assert complaint in as_(*people("Tea")).post("/tournaments/new/", FORM | wrong).text
    assert not Tournament.objects.exists()


def test_a_hidden_field_never_stops_the_form(as_):
    form = FORM | {"format": "knockout", "minutes": "0", "starts_at": "soon"}
    assert as_(*people("Tea")).post("/tournaments/new/", form).status_code == 302


def test_an_organiser_has_only_so_many_at_once(as_, monkeypatch):
    monkeypatch.setattr(organiser, "MOST_UNFINISHED", 1)
    client = as_(*people("Tea"))
    client.post("/tournaments/new/", FORM)
    assert "End one first" in client.post("/tournaments/new/", FORM | {"name": "Other"}).text


def test_two_schools_each_have_a_mari_and_one_school_has_only_one(hall):
    one, two = hall(), hall()
    for cup in (one, two):
        guest_in(cup, "Mari")
    assert one.points() == two.points() == {"Mari": 0}
    for name, complaint in [("MARI", "has that name"), ("", "needs a letter"), ("Admin", "mistaken")]:
        assert complaint in guest_in(one, name)[1].text
    assert User.objects.filter(is_guest=True).count() == 2


def test_a_double_tap_on_join_makes_one_guest(hall):
    cup, form = hall(), {"name": "Mari", "csrfmiddlewaretoken": "x" * 64}
    browsers = [Client(), Client()]  # the second tap has none of the first answer's cookies
    for browser in browsers:
        browser.cookies["csrftoken"] = "y" * 32
        browser.post(f"{cup.url}join/", form)
    assert {browser.session["_auth_user_id"] for browser in browsers} == {str(Entrant.objects.get().user_id)}


def test_a_guests_name_is_kept_at_the_table_and_in_the_replay_until_they_are_deleted(hall, client):
    cup = hall("A")
    guest_in(cup, "Mari")
    guest, match = User.objects.get(is_guest=True), cup.start().game_of("Mari").match
    table = facade.apply(match.table_code, Connect("socket", str(guest.pk), guest.username))
    assert [seat.name for seat in table.seats] == ["A", "Mari"]
    cup.win("Mari")
    page = client.get(match.get_absolute_url()).text
    assert ("Mari" in page, guest.username in page, cup.url in page) == (True, False, False)
    assert everything_about(guest)["tournament_entries"][0]["alias"] == "Mari"
    delete_account(guest)
    assert not Entrant.objects.filter(alias="Mari")
    assert not MatchPlayer.objects.filter(alias="Mari")
    assert cup.points() == {None: 2, "A": 0}


def test_a_finished_tournaments_cached_standings_lose_a_deleted_name_at_once(hall, client):
    cup = hall("A", "Mari").start()
    cup.win("Mari")
    organiser.end(cup.id)
    assert cup.wait().wait().tournament.due_at is None
    assert "Mari" in client.get(f"{cup.url}results.csv").text
    delete_account(cup.users["Mari"])
    assert cup.wait().tournament.due_at is None
    assert "Mari" not in client.get(f"{cup.url}results.csv").text


def test_a_guest_who_signs_in_keeps_their_place(hall):
    cup = hall()
    guest_in(cup, "Mari")
    merging.merge(User.objects.get(is_guest=True), member := people("Member")[0])
    assert Entrant.objects.get(alias="Mari").user == member


def test_who_cannot_join_is_told_why(hall, press, monkeypatch):
    assert "needs an account" in guest_in(hall(rated=True), "Mari")[1].text
    begun = hall("A", "B", "C", format="knockout").start()
    assert "has begun" in guest_in(begun, "Mari")[1].text
    cup = hall("D", "E")
    organiser.remove(cup.id, cup.entrant("D"))
    for act in ("leave", "join"):
        answer = press(cup.users["D"], f"{cup.url}{act}/")
    assert "removed you" in answer["message"]
    monkeypatch.setattr(models, "MOST_IN_ARENA", 1)
    assert "is full" in guest_in(cup, "Mari")[1].text


def test_the_code_leads_anyone_to_it_and_afterwards_only_its_own_people(hall, client, as_):
    cup = hall("A")
    asking = f"/join/?code={cup.tournament.code.lower()}"
    assert client.get(asking, follow=True).redirect_chain[-1][0] == cup.url
    organiser.end(cup.id)
    assert "No open table or tournament" in Client().get(asking, follow=True).text
    assert as_(cup.users["A"]).get(asking, follow=True).redirect_chain[-1][0] == cup.url


def test_each_act_is_done_and_announced_once_however_often_it_is_sent(hall, press):
    cup = hall("A", "B", "C", "D", minutes=10).start()
    decided, bell = cup.game_of("A").match, cup.tournament.ends_at
    acts = {
        "rename": {"entrant": cup.entrant("A"), "name": "Anna"},
        "decide": {"entrant": cup.entrant("B"), "match": decided.pk},
        "remove": {"entrant": cup.entrant("C")},
        "extend": {"minutes": 15},
        "pause": {},
        "resume": {},
    }
    for how, form in acts.items():
        assert [press(cup.teacher, f"{cup.url}{how}/", **form)["status"] for _ in range(2)] == [200, 200]
    kinds = [news.kind for news in cup.wait().board.shared.news]
    assert kinds[::-1] == ["renamed", "decided", "removed", "extended", "paused", "resumed"]
    assert (cup.points(), cup.tournament.ends_at) == (
        {"B": 2, "D": 2, "Anna": 0},
        bell + timedelta(minutes=5),
    )
    assert facade.load_table(decided.table_code).match.ending.called_off
    assert (
        press(cup.teacher, f"{cup.url}decide/", entrant=cup.entrant("A"), match=decided.pk)["status"] == 409
    )


def test_running_it_again_brings_everyone_but_the_removed(hall, press):
    cup = hall("A", "B", minutes=7)
    guest_in(cup, "Mari")
    organiser.remove(cup.id, cup.entrant("B"))
    assert press(cup.teacher, f"{cup.url}again/")["status"] == 409
    organiser.end(cup.id)
    first, second = (press(cup.teacher, f"{cup.url}again/")["go_to"] for _ in range(2))
    again = cup.tournament.rerun
    assert first == second == again.get_absolute_url()
    assert ([str(each) for each in again.entrants.order_by("id")], again.minutes) == (["A", "Mari"], 7)


def test_an_organiser_cannot_stop_a_rated_game_of_their_own(hall, press):
    cup = hall("Teacher", "B", rated=True).start()
    assert "of your own" in press(cup.teacher, f"{cup.url}remove/", entrant=cup.entrant("B"))["message"]


def test_an_organisers_deletion_calls_off_only_what_waited_for_them(hall):
    running, waiting = hall("A", "B").start(), hall("C")
    delete_account(waiting.teacher)
    assert (running.tournament.status, waiting.tournament.status) == ("running", "finished")


@pytest.mark.parametrize(("query", "separator"), [("", ","), ("?separator=semicolon", ";")])
def test_the_results_open_in_a_spreadsheet_and_no_name_runs(hall, client, query, separator):
    cup = hall("Õie Käär", "-2", "=1+1", "@SUM(A1)", "+1").start()
    cup.win("Õie Käär")
    cup.wait(1)
    body = client.get(f"{cup.url}results.csv{query}").content
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(body.decode("utf-8-sig").splitlines(), delimiter=separator))
    assert rows[1] == ["1", "Õie Käär", "2", "1", "1"]
    assert [row[1] for row in rows[2:]] == ["'-2", "'=1+1", "'@SUM(A1)", "'+1"]


@pytest.mark.parametrize("is_public", [True, False])
def test_results_are_on_profiles_and_lists_only_if_it_is_public(hall, client, is_public):
    cup = hall("A", "B", is_public=is_public).start()
    match = cup.win("A")
    organiser.end(cup.id)
    for path in ("/players/A/", "/tournaments/", match.get_absolute_url()):
        assert (cup.url in whole_page(client, path)) == is_public, path
    assert match.get_absolute_url() in client.get(f"{cup.url}games/?player={cup.entrant('B')}").text


def test_names_stay_text(hall, client):
    cup = hall("A")
    Tournament.objects.update(name='</script><b>"x', is_public=True)
    for path in (cup.url, f"{cup.url}screen/", "/tournaments/"):
        assert '<b>"x' not in client.get(path).text
    assert re.fullmatch(
        r'attachment; filename="\w+.csv"', client.get(f"{cup.url}results.csv")["Content-Disposition"]
    )


def test_a_report_opens_one_case_and_a_moderator_can_close_the_tournament(hall, as_, mod):
    cup = hall("A")
    for _ in range(2):
        as_(cup.users["A"]).post(f"{cup.url}report/", {"complaint": "name"})
    case, staff = Case.objects.get(user=cup.teacher), as_(mod)
    assert cup.id in staff.get(f"/admin/games/case/{case.pk}/change/").text
    staff.post(f"/admin/games/case/{case.pk}/uphold/", {"reason": "Rude"})
    staff.post(f"/admin/tournaments/tournament/{cup.id}/close/", {"reason": "Rude"})
    assert (cup.tournament.status, staff.get(cup.url).status_code) == ("finished", 404)
    assert "agreed with it" in as_(cup.users["A"]).get("/accounts/notices/").text
    assert "closed your tournament" in as_(cup.teacher).get("/accounts/notices/").text


def test_leaving_before_the_start_leaves_no_trace(hall):
    cup = hall("A")
    entries.leave(cup.id, cup.users["A"])
    assert not Entrant.objects.exists()


def test_a_member_whose_name_a_guest_has_typed_gets_a_number(hall):
    cup = hall()
    guest_in(cup, "mari")
    cup.join("Mari")
    assert list(cup.points()) == ["mari", "Mari 2"]


def test_the_projector_is_told_of_newcomers_past_the_first_page(hall, monkeypatch):
    monkeypatch.setattr(board, "PAGE", 2)
    assert [row.name for row in hall(*"ABCDE").board.shared.newest] == ["D", "E"]
