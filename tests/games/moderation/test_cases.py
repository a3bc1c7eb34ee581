from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from games.ladder.entries import skill_of
from games.models import Action, Case, RatingChange
from games.moderation import cases, sanctions
from games.moderation.evidence import evidence_for

from . import scenes


def rating(user):
    return skill_of(user.ratings.get()).shown


def report(client, match, user, **more):
    return client.post(f"/matches/{match.pk}/report/", {"user": user.pk, "complaint": "cheating"} | more)


def test_a_player_reports_an_opponent_once(as_, match, cheat, victim):
    for comment in ("Too fast", "Again"):
        assert report(as_(victim), match, cheat, comment=comment).status_code == 302
    assert list(Case.objects.values_list("user", "reporter", "cause", "comment")) == [
        (cheat.pk, victim.pk, "report", "Too fast")
    ]


def test_only_a_matchs_players_report_and_only_one_another(client, as_, match, cheat, victim, mod):
    assert report(client, match, cheat).url.startswith("/accounts/login/")
    assert report(as_(mod), match, cheat).status_code == 403
    for target in (victim, mod):
        assert "user" in report(as_(victim), match, target).context["form"].errors
    assert "comment" in report(as_(victim), match, cheat, comment="x" * 501).context["form"].errors
    sanctions.ban_user(victim, mod, "Spite", FOR_GOOD)
    assert report(as_(victim), match, cheat).status_code == 403
    assert not Case.objects.exists()


def test_reports_are_rate_limited(as_, cheat, victim):
    client = as_(victim)
    answers = [report(client, scenes.finished(cheat, victim), cheat).status_code for _ in range(11)]
    assert answers == [302] * 10 + [429]
    assert Case.objects.count() == 10


def test_upholding_bans_and_refunds_and_logs_all_three(as_, mod, case, cheat, victim):
    assert rating(victim) < 1500
    form = {"reason": "A script", "until": "ever", "refund": "on"}
    as_(mod).post(f"/admin/games/case/{case.pk}/uphold/", form)
    assert User.objects.banned().get() == cheat
    assert rating(victim) == 1500
    assert list(Case.objects.values_list("status", "refunds")) == [("upheld", 1)]
    logged = Action.objects.order_by("id").values_list("kind", "by", "user", "case")
    assert list(logged) == [(kind, mod.pk, cheat.pk, case.pk) for kind in ("uphold", "ban", "refund")]


def test_a_loss_is_refunded_once_whatever_is_repeated(mod, case, cheat, victim, match):
    second = Case.objects.create(user=cheat, cause="too_steady", match=match)
    cases.uphold_case(case, mod, "A script")
    assert rating(victim) < 1500
    cases.refund_case(case, mod, "Forgot")
    for again in (cases.uphold_case, cases.refund_case, cases.dismiss_case):
        with pytest.raises(ValidationError):
            again(case, mod, "Double click")
    cases.uphold_case(second, mod, "The same script", refund=True)
    assert RatingChange.objects.filter(cause="refund").count() == 1
    assert rating(victim) == 1500


def test_a_dismissed_case_costs_nothing_and_cannot_be_refunded(as_, mod, case):
    as_(mod).post(f"/admin/games/case/{case.pk}/dismiss/", {"reason": "Just quick"})
    assert (
        "Only an upheld case" in as_(mod).post(f"/admin/games/case/{case.pk}/refund/", {"reason": "x"}).text
    )
    assert Case.objects.get().status == "dismissed"
    assert not User.objects.banned()


def test_upholding_never_shortens_a_ban(mod, case, cheat):
    sanctions.ban_user(cheat, mod, "Earlier", FOR_GOOD)
    cases.uphold_case(case, mod, "Later", timezone.now() + timedelta(days=1))
    assert User.objects.banned().get().is_banned_for_good


def test_the_evidence_sets_the_player_beside_everyone_else(as_, mod, case, cheat, victim, match):
    scenes.slapped(cheat, match, [130, 110, 120])
    scenes.slapped(victim, match, [400, 600, 1400], "beaten")
    scenes.slapped(victim, match, [50], "false")
    found = evidence_for(case)
    assert (found.player.median, found.player.deviation, found.player.false_share) == (120, 8, 0)
    assert (found.others.slaps, found.others.median, found.others.false_share) == (3, 600, 25)
    assert (found.player.bands[1], found.others.bands) == (100, [0, 0, 0, 0, 33, 0, 33, 0, 0, 33])
    assert [race.card for race in found.in_match] == [2, 3, 1]
    assert f'href="/matches/{match.pk}/?card=2"' in as_(mod).get(f"/admin/games/case/{case.pk}/change/").text
