import json

import pytest

from games.models import Action
from tests.harness.services import fresh_database
from tests.harness.sites import Site

from . import scenes


@pytest.fixture(scope="module")
def raced(postgres_url, tmp_path_factory):
    with (
        fresh_database(postgres_url) as url,
        Site(tmp_path_factory.mktemp("clicks"), DATABASE_URL=url) as site,
    ):
        script = "from tests.games.moderation.double_clicks import main; main()"
        return json.loads(site.ers("shell", "-v", "0", "-c", script).stdout.splitlines()[-1])


def test_two_requests_that_race_log_once_and_both_succeed(raced):
    kinds = "ban lift rename drop_totp edit_user edit_user uphold refund void pause resume bot_off delete"
    assert raced["admin"] == [[302, 302, kind] for kind in kinds.split()]
    assert raced["report"] == [302, 302]
    assert raced["told"] == ["refunded", "report_decided"]


def test_one_of_two_look_alikes_that_race_gets_the_name(raced):
    assert (raced["locked"], raced["unlocked"]) == (1, 2)


def test_any_case_signs_in_on_postgresql(raced):
    assert raced["signs_in"] == [True] * 3


def test_another_term_or_reason_is_another_ban(as_, mod, cheat):
    for term, reason in [("7", "Rude"), ("7", "Rude"), ("30", "Rude"), ("30", "Very rude")]:
        as_(mod).post(f"/admin/accounts/user/{cheat.pk}/ban/", {"until": term, "reason": reason})
    assert Action.objects.count() == 3


def test_a_moderator_whom_a_colleague_forestalled_is_told_so(as_, mod, owner, case):
    path = f"/admin/games/case/{case.pk}/dismiss/"
    form = {"reason": "Fine", "log_end": as_(mod).get(path).context["log_end"]}
    as_(owner).post(path, form)
    assert "already been decided" in as_(mod).post(path, form).text


def test_voiding_is_confirmed_with_the_players(as_, mod, match):
    page = as_(mod).get(f"/admin/games/match/{match.pk}/void/").text
    assert "<bdi>Kärt</bdi>, <bdi>Vic</bdi>" in page


def test_voiding_is_offered_only_where_it_is_allowed(as_, mod, owner, cheat, victim):
    theirs, others = scenes.dealt(mod, owner, code="AAAAAA"), scenes.dealt(cheat, victim)
    for user, offered in [(mod, [False, True]), (owner, [True, True])]:
        page = as_(user).get("/admin/games/livetable/").text
        assert [f"{match.pk}/void/" in page for match in (theirs, others)] == offered
