"""A small site's worth of finished matches, for the pages and the API alike."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from accounts import limits
from accounts.models import User
from tests.games.replays.played import keep, short_duel

DUEL = short_duel()


def day(number, hour=12):
    return datetime(2026, 3, number, hour, tzinfo=UTC)


@pytest.fixture
def archive(db, monkeypatch):
    """Rate limits see a clock that stands 15 s into a minute until the test moves `archive.now`."""
    cache.clear()
    mari, jaan, liis = (User.objects.create_user(name) for name in ("Mari", "Jaan", "Liis"))
    keep(DUEL, [mari, jaan], id="first", created_at=day(1, hour=0))
    keep(DUEL, [mari, liis], id="secret", created_at=day(2), kind="private")
    keep(DUEL, [jaan, liis], id="four", created_at=day(3, hour=23), pool="four")
    keep(DUEL, [liis, mari], id="last", created_at=day(4))
    keep(DUEL, [mari, jaan], id="void", status="void", void_cause="admin", void_reason="A <b>script</b>.")
    keep(DUEL, [mari, jaan], id="playing", status="open").replay.delete()
    kept = SimpleNamespace(mari=mari, jaan=jaan, liis=liis, now=6015)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: kept.now))
    return kept
