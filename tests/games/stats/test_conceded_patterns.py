"""Patterns that an opponent took while a player did not slap."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.models import Hand, Reflex, Replay
from games.stats import reactions, slaps
from tests.games.referee.scene import PACE, Scene
from tests.games.replays.played import chaotic, keep, lifelike
from tests.harness.web import whole_page

pytestmark = pytest.mark.django_db

migration = import_module("games.migrations.0005_conceded_patterns")


@pytest.fixture
def users():
    return [User.objects.create_user(f"Player {number}") for number in range(10)]


def record(replay, users, age=0, **fields):
    match = keep(replay, users[: len(replay.bots)], ended_at=timezone.now() - timedelta(hours=age), **fields)
    if replay.events[-1].ending.places:
        reactions.keep_reflexes(match, list(match.players.all()), replay.events)
    return match


def figures():
    fields = ("user", "ranked", "match", "card", "outcome", "pattern", "score", "claimed")
    rows = Reflex.objects.order_by("user", "ranked", "id").values_list(*fields)
    return list(rows), list(Hand.objects.order_by("user").values_list())


def test_two_won_of_six_is_a_third_on_the_profile_and_in_the_api(client, users):
    scene = Scene.playing("4H " * 30, "4S " * 30)
    for slappers in ([0], [0], [1], [1], [1], [1, 0]):
        scene.lay(2)
        for place, seat in enumerate(slappers):
            scene.slap(seat, 300 + place * 100)
        scene.wait(PACE)
    match = keep(lifelike(1), users[:2], kind="ranked")
    reactions.keep_reflexes(match, list(match.players.all()), scene.events)
    (pairs,) = client.get("/api/v1/players/Player 0").json()["reactions"]["patterns"]
    assert (pairs["seen"], pairs["slapped"], pairs["won"]) == (6, 3, 2)
    assert "<td>33%</td>" in whole_page(client, "/players/Player 0/")


@pytest.mark.parametrize("kept", [1000, 25])
def test_the_migration_leaves_what_recording_the_same_games_today_would(users, monkeypatch, kept):
    monkeypatch.setattr(Reflex, "KEPT", kept)
    monkeypatch.setattr(migration, "KEPT", kept)
    games = [lifelike(1), chaotic(3), lifelike(2, seats=4), chaotic(4, void_after=60), lifelike(3)]

    def record_all():
        Reflex.objects.all().delete()
        for number, replay in enumerate(games):
            kind = "private" if number == 1 else "ranked"
            record(replay, users, age=-number, id=f"game{number}", kind=kind)

    record_all()
    today = figures()
    apps.get_model("games", "Match").objects.all().delete()
    monkeypatch.setattr(slaps, "conceded_patterns", lambda events: [])
    record_all()
    assert figures() != today
    for _twice in range(2):
        migration.add_conceded(apps, connection.schema_editor())
        assert figures() == today


def test_a_damaged_replay_keeps_its_reflexes_and_does_not_stop_the_migration(users):
    record(lifelike(1), users, kind="ranked")
    Replay.objects.update(gzipped=b"\x1f\x8b broken")
    before = figures()
    migration.add_conceded(apps, connection.schema_editor())
    assert figures() == before
