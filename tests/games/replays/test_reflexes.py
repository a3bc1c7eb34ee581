import pytest

from accounts.models import User
from games.live import dealing
from games.models import Case, Hand, Match, Reflex
from games.referee.table import Seat
from games.replays.reflexes import keep_reflexes
from tests.games.referee.scene import PACE, Scene, setup

pytestmark = pytest.mark.django_db


@pytest.fixture
def users():
    return [User.objects.create_user(name) for name in ("One", "Two")]


def keep(users, scene, kind="ranked"):
    match = dealing.write_match("CODE", kind, setup(), [Seat(str(user.pk), "") for user in users])
    match.players.update(is_open=False)
    keep_reflexes(match, list(match.players.all()), scene.events)
    return match


def pairs(count):
    """Seat 0 takes every pair in exactly 300 ms."""
    scene = Scene.playing("4H " * 60, "4S " * 60)
    for _ in range(count):
        scene.lay(2)
        scene.slap(0, 300)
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
    assert (Reflex.objects.count(), latest.reflexes.count()) == (5, 4)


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
