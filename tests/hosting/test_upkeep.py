import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from accounts.models import User
from ers_site import backups
from ers_site.hosting import tasks, upkeep
from games.models import Case, Match, Replay
from solo.models import Run
from tests.games.ladder.club import people, play
from tests.solo.playing import played

THEN = datetime(2026, 3, 1, 12, tzinfo=UTC)


def test_one_backup_is_made_a_day_and_only_its_own_are_pruned(tmp_path):
    with closing(sqlite3.connect(tmp_path / backups.DATABASE)) as database:
        database.execute("CREATE TABLE kept (x)")
    assert backups.last_made(tmp_path) is None
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "mine.zip").touch()
    for hours in (0, 1, 23, 24, 30, 48):
        upkeep.back_up_if_due(tmp_path, 2, THEN + timedelta(hours=hours))
    kept = sorted((tmp_path / "backups").iterdir())
    assert [path.name for path in kept] == [
        "mine.zip",
        "slap-2026-03-02-120000.zip",
        "slap-2026-03-03-120000.zip",
    ]
    with zipfile.ZipFile(kept[-1]) as archive:
        assert backups.DATABASE in archive.namelist()
    assert backups.last_made(tmp_path)


@pytest.mark.django_db
def test_an_age_removes_only_private_replays_and_guests_runs_and_is_off_by_default(client):
    ada, bo = people("Ada", "Bo")
    old, disputed = (play(ada, bo, kind="private", at=THEN) for _ in range(2))
    ranked, recent = play(ada, bo, at=THEN), play(ada, bo, kind="private", at=THEN + timedelta(days=20))
    for match in (old, disputed, ranked, recent):
        Replay.objects.get_or_create(match=match, defaults={"format": 1, "gzipped": b""})
    Case.objects.create(user=ada, cause="report", match=disputed)
    played(ada, now=THEN)
    played(User.objects.create_user("Guest", is_guest=True), now=THEN)

    tasks.remove_old()
    assert (Replay.objects.count(), Run.objects.count()) == (4, 2)
    upkeep.remove_older_than(30, THEN + timedelta(days=31))
    assert set(Replay.objects.values_list("pk", flat=True)) == {disputed.id, ranked.id, recent.id}
    assert (Match.objects.count(), Run.objects.get().user) == (4, ada)
    assert "This game has no replay" in client.get(old.get_absolute_url()).text
