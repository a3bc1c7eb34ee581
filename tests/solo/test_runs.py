import json
from datetime import timedelta
from importlib import import_module
from itertools import count

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from accounts import merging, notices, signals
from accounts.models import FOR_GOOD, User
from games.models import Action, Case, Maintenance, Reflex
from solo import boards, courses, runs
from solo.models import Entry, Mode, Performance, Run
from solo.progress import progress_of
from tests.games.moderation import scenes
from tests.harness.web import without_tokens

from .playing import NOON, Hand, course_of, finish, played

DAY = timedelta(days=1)
TODAY = NOON.date().isoformat()


@pytest.fixture
def guest(db):
    return User.objects.create_user("Lucky Otter", is_guest=True)


def names(board=TODAY, device=""):
    return [row.name for row in boards.board(board, device).rows()]


def test_the_daily_has_one_scored_try_which_resumes_and_then_practice(ada):
    first = runs.start(ada, Mode.DAILY, course_of(Mode.DAILY), NOON)
    assert runs.start(ada, Mode.DAILY, course_of(Mode.DAILY), NOON) == first
    finish(first, [500] * 12)
    practice = played(ada, [300] * 12)
    assert (practice.mode, practice.is_scored) == (Mode.PRACTICE, False)
    assert [row.score for row in boards.board(TODAY).rows()] == [6000]


def test_only_the_latest_tab_can_add_to_a_run(ada):
    run = runs.start(ada, Mode.DAILY, course_of(Mode.DAILY), NOON)
    for tab in ("old", "new"):
        runs.take_up(run.id, ada.pk, tab, NOON)
    piles = Hand(run.course).play([])[:1]
    assert [runs.save(run.id, tab, piles, None) for tab in ("old", "new")] == [False, True]


def test_a_run_belongs_to_the_day_on_which_it_began(ada):
    late = NOON + timedelta(hours=11, minutes=59, seconds=50)
    run = runs.start(ada, Mode.DAILY, course_of(Mode.DAILY), late)
    runs.take_up(run.id, ada.pk, "tab", late + timedelta(minutes=1))
    runs.save(run.id, "tab", Hand(run.course).play([400] * 12), late + timedelta(minutes=2))
    assert (names(), names((NOON + DAY).date().isoformat())) == (["Ada"], [])


def test_a_run_that_was_left_is_closed_with_its_other_piles_as_misses(ada, bo):
    left, untouched = (runs.start(user, Mode.DAILY, course_of(Mode.DAILY), NOON) for user in (ada, bo))
    runs.take_up(left.id, ada.pk, "tab", NOON)
    runs.save(left.id, "tab", Hand(left.course).play([400])[:1], None)
    runs.close_lapsed(NOON + timedelta(hours=12, minutes=59))
    assert Run.objects.filter(ended_at=None).count() == 2
    runs.close_lapsed(NOON + timedelta(hours=13))
    assert Run.objects.get().time_ms == 400 + 11 * 1500
    assert not Run.objects.filter(pk=untouched.pk).exists()


def test_boards_list_members_by_device_and_leave_out_the_banned(ada, bo, guest):
    own = played(ada, [500] * 12)
    played(bo, [400] * 12, device="touch")
    played(guest, [300] * 12)
    assert (names(), names(device="key"), names(device="mouse")) == (["Bo", "Ada"], ["Ada"], [])
    assert boards.field_of(own) == boards.Field(place=3, players=3, slower=0)
    User.objects.filter(pk=bo.pk).update(banned_until=FOR_GOOD)
    assert names() == ["Ada"]


def test_survival_keeps_each_players_best_by_piles_and_then_by_time(ada, bo):
    best = played(ada, [400] * 3, Mode.SURVIVAL)
    played(ada, [200] * 2, Mode.SURVIVAL)
    played(bo, [399] * 3, Mode.SURVIVAL)
    assert names(boards.SURVIVAL) == ["Bo", "Ada"]
    assert boards.personal_best(ada.pk, Mode.SURVIVAL) == best


def test_quitting_a_survival_does_not_beat_finishing_it(ada):
    finished = played(ada, [400] * 3, Mode.SURVIVAL)
    left = runs.start(ada, Mode.SURVIVAL, course_of(Mode.SURVIVAL), NOON)
    runs.take_up(left.id, ada.pk, "tab", NOON)
    runs.save(left.id, "tab", Hand(left.course).play([401] * 3)[:3], None)
    runs.start(ada, Mode.SURVIVAL, course_of(Mode.SURVIVAL), NOON)
    assert boards.personal_best(ada.pk, Mode.SURVIVAL) == finished


def test_each_patterns_drill_has_a_best_of_its_own(ada):
    pairs = finish(runs.start(ada, Mode.DRILL, courses.drill(800, "pair"), NOON), [300] * 12)
    usual = played(ada, mode=Mode.DRILL)
    bests = [boards.personal_best(ada.pk, Mode.DRILL, focus) for focus in ("", "pair", "sandwich")]
    assert bests == [usual, pairs, None]


def test_a_streak_stands_until_a_whole_day_is_missed(ada):
    for back in (6, 5, 4, 1, 0):
        played(ada, now=NOON - back * DAY)
    streaks = [tuple(boards.streak(ada.pk, (NOON + on * DAY).date())) for on in range(3)]
    assert streaks == [(2, 3), (2, 3), (0, 3)]


def test_a_guest_who_signs_up_joins_the_boards(guest):
    played(guest)
    guest.is_guest = False
    guest.save()
    signals.joined.send(User, user=guest)
    assert names() == ["Lucky Otter"]


def test_a_guests_runs_move_to_an_account_but_give_it_no_second_try(ada, guest):
    played(ada, [500] * 12)
    for run in (
        played(guest, [300] * 12),
        played(guest, now=NOON - DAY),
        played(guest, [300], Mode.SURVIVAL),
    ):
        assert run.ended_at
    merging.merge(guest, ada)
    assert (ada.runs.count(), ada.performances.count()) == (4, 4)
    assert [row.score for row in boards.board(TODAY).rows()] == [6000]
    assert (names(boards.SURVIVAL), boards.streak(ada.pk, NOON.date()).current) == (["Ada"], 2)


def test_a_race_goes_on_no_board_and_both_see_it(as_, ada, bo):
    ghost = played(ada, [400] * 12, now=timezone.now())
    address = as_(bo).post(f"/runs/{ghost.id}/race/").url
    assert as_(bo).post(f"/runs/{ghost.id}/race/").url == address
    race = finish(bo.runs.get(), [300] * 7 + [500] * 5)
    assert not bo.entries.exists()
    assert [notice.text for notice in notices.latest(ada)] == ["Somebody beat your run, 7 to 5."]
    assert address in as_(ada).get(ghost.get_absolute_url()).text
    ada.delete()
    assert "7–5" in as_(bo).get(race.get_absolute_url()).text


def test_the_page_that_invites_to_a_race_and_an_unfinished_run_show_no_cards(client, ada, bo):
    ghost, open_run = played(ada), runs.start(bo, Mode.DRILL, course_of(Mode.DRILL), NOON)
    page = without_tokens(client.get(f"/runs/{ghost.id}/race/").text)
    assert not [
        card for pile in ghost.piles for card in pile.cards if f'"{card}' in page or f"{card} " in page
    ]
    for address in ("/runs/{}/show.json", "/runs/{}/result/", "/runs/{}/race/", "/api/v1/runs/{}"):
        assert client.get(address.format(open_run.id)).status_code == 404
        assert client.get(address.format(ghost.id)).status_code == 200


def test_a_script_is_flagged_from_its_runs_alone(as_, mod, ada):
    for _ in range(3):
        last = played(ada, [150] * 12, Mode.DRILL)
    case = Case.objects.get()
    assert (case.user, case.cause, case.run) == (ada, "too_quick", last.id)
    assert last.id in as_(mod).get(f"/admin/games/case/{case.pk}/change/").text


def test_a_drill_with_hints_counts_for_nothing(ada):
    finish(runs.start(ada, Mode.DRILL, courses.drill(800, hints=True), NOON), [200] * 12)
    assert (boards.personal_best(ada.pk, Mode.DRILL), Performance.objects.count()) == (None, 0)


def test_a_moderator_takes_a_run_off_the_boards_once(as_, mod, ada):
    worse, best = (played(ada, [400] * piles, Mode.SURVIVAL) for piles in (2, 5))
    for _ in range(2):
        as_(mod).post(f"/admin/solo/run/{best.pk}/void/", {"reason": "A script"})
    assert {entry.run for entry in Entry.objects.all()} == {worse}
    assert Action.objects.get().kind == "void_run"
    assert "A script" in as_(ada).get(best.get_absolute_url()).text


def test_progress_names_the_weakest_pattern_and_keeps_private_games_private(ada, bo):
    run = runs.start(ada, Mode.DRILL, course_of(Mode.DRILL), NOON)
    order = [pile.pattern for pile in Hand(run.course).play([])]
    finish(run, [700 if pattern == "marriage" else 400 for pattern in order])
    private = {"match": scenes.finished(ada, bo), "is_private": True, "patterns": {"pair": [1, 1, 222]}}
    Performance.objects.create(user=ada, at=NOON, median_ms=222, best_ms=222, **private)
    public, own = (progress_of(ada.pk, with_private=is_own) for is_own in (False, True))
    assert (public.weakest, public.best_slap, own.best_slap) == ("marriage", 400, 222)


def test_the_upgrade_begins_each_chart_with_the_matches_already_played(ada, bo):
    scenes.slapped(ada, scenes.finished(ada, bo), [300, 400, 800])
    Reflex.objects.update(pattern="pair")
    import_module("solo.migrations.0002_earlier_matches").chart_matches(apps, connection.schema_editor())
    found = Performance.objects.values_list("user", "median_ms", "best_ms", "patterns").get()
    assert found == (ada.pk, 400, 300, {"pair": [3, 3, 400]})


def test_runs_are_in_the_api_and_the_download_and_go_with_the_account(as_, ada):
    run = played(ada, [400] * 11 + [None], device="mouse")
    client = as_(ada)
    shown = client.get(f"/api/v1/runs/{run.id}").json()
    assert (shown["time_ms"], shown["device"], shown["piles"][-1]["slap"]) == (5900, "mouse", None)
    assert client.get("/api/v1/players/ada/runs?mode=daily").json() == [shown]
    assert client.get(f"/api/v1/boards/daily?day={TODAY}").json()["standings"][0]["run"] == run.id
    download = json.loads(client.post("/accounts/export/").content)
    assert [len(download[part]) for part in ("runs", "board_entries", "performances")] == [1, 2, 1]
    ada.delete()
    assert not any(model.objects.exists() for model in (Run, Entry, Performance, Reflex))


def test_no_run_begins_during_maintenance_or_past_the_limit(as_, ada):
    client = as_(ada)
    assert [client.post("/survival/").status_code for _ in range(31)] == [302] * 30 + [429]
    assert ada.runs.count() == 1
    Maintenance.objects.create()
    assert client.post("/daily/").status_code == 503


@pytest.mark.parametrize("query", ["day=2999-01-01", "day=0001-01-01", "day=soon", "device=foot"])
def test_a_board_that_cannot_exist_is_not_found(client, db, query):
    assert client.get(f"/daily/?{query}").status_code == 404


def test_the_home_page_is_a_players_own_once_they_have_played(client, as_, guest):
    assert "Spot a pair" in client.get("/").text
    assert "Spot a pair" in as_(guest).get("/").text
    played(guest, now=timezone.now())
    page = as_(guest).get("/").text
    assert [words in page for words in ("Spot a pair", "Streak: 1 day", "Play Pip")] == [False, True, True]


def test_on_a_crowded_day_a_new_daily_has_its_place_before_it_is_counted_for_the_others(monkeypatch, db):
    def daily(reaction):
        return played(User.objects.create_user(f"Player {next(numbers)}"), (reaction,) * 12)

    numbers = count()
    monkeypatch.setattr(boards, "MANY_DAILIES", 2)
    cache.clear()
    _, tied, _, last = map(daily, (300, 400, 400, 500))
    assert boards.field_of(tied) == boards.Field(place=2, players=4, slower=1)
    assert boards.field_of(daily(450)) == boards.Field(place=4, players=5, slower=1)
    assert boards.field_of(last).place == 4
    cache.clear()
    assert boards.field_of(last).place == 5
    cache.clear()
