from importlib import import_module

import msgspec
import pytest
from django.apps import apps
from django.db import connection

from accounts.models import User
from games.ladder import profile
from games.models import Case, Hand, Match, Reflex
from games.moderation.evidence import evidence_for
from games.moderation.voiding import void_match
from games.stats.reactions import keep_reflexes
from tests.games.ladder.club import deal
from tests.games.referee.scene import PACE, Scene, setup

pytestmark = pytest.mark.django_db


@pytest.fixture
def users():
    return [User.objects.create_user(name) for name in ("One", "Two")]


def keep(users, scene, kind="ranked"):
    match = deal(*users, kind=kind)
    match.setup = msgspec.to_builtins(setup())
    match.players.update(is_open=False)
    keep_reflexes(match, list(match.players.all()), scene.events)
    return match


def pairs(count, reaction=300):
    """Seat 0 takes every pair in exactly the same time."""
    scene = Scene.playing("4H " * 60, "4S " * 60)
    for _ in range(count):
        scene.lay(2)
        scene.slap(0, reaction)
        scene.wait(PACE)
    return scene


def test_good_false_and_missed_slaps_are_kept_in_order(users):
    scene = Scene.playing("4H 9C 7D 2C", "4S 9D 3S 2D", lags=(10, 100))
    scene.lay(2)
    scene.lay(1)
    scene.slap(1, 400)
    scene.lay(1)
    scene.lay(1)
    keep(users, scene)
    kept = Reflex.objects.order_by("card", "user").values_list(
        "user__username", "card", "outcome", "pattern", "score"
    )
    assert list(kept) == [
        ("One", 2, "missed", "pair", None),
        ("Two", 2, "missed", "pair", None),
        ("Two", 3, "false", "", 400),
    ]


def test_only_ranked_games_count_for_the_fastest_hands(users):
    keep(users, pairs(2), "private")
    assert not Hand.objects.exists()
    keep(users, pairs(3))
    assert list(Hand.objects.values_list("user", "slaps", "median_ms")) == [(users[0].pk, 3, 300)]


def test_only_the_latest_are_kept(users, monkeypatch):
    monkeypatch.setattr(Reflex, "KEPT", 5)
    keep(users, pairs(4))
    latest = keep(users, pairs(4))
    assert (users[0].reflexes.count(), users[0].reflexes.filter(match=latest).count()) == (5, 4)


def figures(user):
    """The count and median of good slaps, on which the profile and "Fastest hands" must agree."""
    shown = profile.reactions(user.pk)
    hand = Hand.objects.filter(user=user).values_list("slaps", "median_ms").first() or (0, None)
    assert (len(shown.scores), shown.median_ms) == hand
    return hand


def test_a_long_match_keeps_its_last_slaps(users, monkeypatch):
    monkeypatch.setattr(Reflex, "KEPT", 3)
    keep(users, pairs(5))
    assert list(users[0].reflexes.order_by("id").values_list("card", flat=True)) == [6, 8, 10]


def test_private_games_push_no_ranked_slaps_out(users, monkeypatch):
    monkeypatch.setattr(Reflex, "KEPT", 5)
    keep(users, pairs(4))
    keep(users, pairs(4), "private")
    keep(users, pairs(4), "private")
    assert figures(users[0]) == (4, 300)
    assert users[0].reflexes.filter(ranked=False).count() == 5


def test_a_hand_goes_with_the_last_good_slap_that_is_kept(users, monkeypatch):
    monkeypatch.setattr(Reflex, "KEPT", 2)
    keep(users, pairs(2))
    missing = Scene.playing("4H " * 9, "4S " * 9)
    missing.lay(5)
    keep(users, missing)
    assert figures(users[0]) == (0, None)


def test_slaps_stop_counting_when_their_match_is_voided_but_stay_as_evidence(users):
    moderator = User.objects.create_superuser("Three")
    slow, quick = keep(users, pairs(2, 400)), keep(users, pairs(3))
    Match.objects.update(status=Match.Status.FINISHED)
    assert figures(users[0]) == (5, 300)
    void_match(quick, moderator, "A program played.")
    assert figures(users[0]) == (2, 400)
    void_match(slow, moderator, "Here too.")
    assert figures(users[0]) == (0, None)
    assert len(evidence_for(Case(user=users[0], match=quick)).in_match) == 3


def test_the_migration_mends_the_figures_that_were_stored(users):
    keep(users, pairs(2, 400))
    Match.objects.filter(pk=keep(users, pairs(3)).pk).update(status=Match.Status.VOID)
    Hand.objects.create(user=users[1], slaps=60, median_ms=250)
    import_module("games.migrations.0002_recount_hands").recount(apps, connection.schema_editor())
    assert [figures(user) for user in users] == [(2, 400), (0, None)]


def test_a_flag_opens_one_case_bans_nobody_and_needs_fresh_slaps_after_a_dismissal(users):
    scene = pairs(15)
    keep(users, scene)
    assert not Case.objects.exists()
    match = keep(users, scene)
    keep(users, scene)
    assert list(Case.objects.values_list("user", "match", "cause")) == [(users[0].pk, match.id, "too_steady")]
    assert not User.objects.banned().exists()

    Case.objects.update(status=Case.Status.DISMISSED, match=Match.objects.latest("created_at"))
    keep(users, scene)
    assert not Case.objects.filter(status=Case.Status.OPEN).exists()
    keep(users, scene)
    assert Case.objects.filter(status=Case.Status.OPEN).count() == 1
