import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from ers_site import backups
from tests.harness.clients import QUICK, at_table, fetch, sign_up
from tests.harness.services import fresh_database
from tests.harness.sites import embedded_site

EVERY_ROW = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = model._base_manager.values_list()
    print(model.__name__, sorted(json.dumps(row, default=str, sort_keys=True) for row in rows))
"""


def play_a_bot(site, session):
    return fetch(site.urls[0], "/play/bot/", session, form={}).headers["Location"].split("/")[2]


async def test_a_running_site_is_backed_up_restored_and_then_moved_whole(tmp_path, postgres_url):
    with embedded_site(tmp_path, **QUICK | {"ERS_HAND_SIZE": 3}) as site:
        (session,), url = sign_up(site, 1), site.urls[0]
        code = play_a_bot(site, session)
        async with at_table(url, code, session) as player:
            await player.next("go")
            site.ers("backup", "saved.zip")
        (latecomer,) = sign_up(site, 1)
        assert fetch(url, "/accounts/", latecomer).status == 200

        site.ers("restore", "saved.zip")
        site.processes["web1"].wait_for("is running", times=2)
        assert fetch(url, "/accounts/", latecomer).status == 302
        async with at_table(url, code, session) as returned:
            assert (returned.match, returned.board["laid"] < 4) == (player.match, True)
            await returned.send("leave", match=returned.match)
            await returned.next("recorded")
        assert len(list(tmp_path.glob("data/replaced-*/slap.sqlite3"))) == 1

    with fresh_database(postgres_url) as database:
        site.ers("movetopostgres", DATABASE_URL=database)
        before = site.shell(EVERY_ROW)
        site.env["DATABASE_URL"] = database
        assert site.shell(EVERY_ROW) == before
        assert player.match in before
        assert len(sign_up(site, 1)) == 1  # new rows get new ids
        assert "already has users" in site.ers("movetopostgres", check=False).stderr


def archive(path, **files):
    with zipfile.ZipFile(path, "w") as made:
        for name, content in files.items():
            made.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": "hello"}, "not a backup of Slap"),
        ({"backup.json": json.dumps({"format": 2})}, "newer release"),
        ({"backup.json": json.dumps({"format": 1})}, "not a backup of Slap"),
        ({"backup.json": json.dumps({"format": 1}), "slap.sqlite3": "x" * 4096}, "damaged"),
        ({"backup.json": json.dumps({"format": 1}), "slap.sqlite3": ""}, "empty, or not Slap's database"),
    ],
)
def test_a_file_that_is_no_whole_backup_is_refused(tmp_path, files, cause):
    with pytest.raises(backups.BadBackup, match=cause):
        backups.unpack(archive(tmp_path / "a.zip", **files), tmp_path)


def test_a_truncated_backup_is_refused(tmp_path):
    whole = archive(tmp_path / "a.zip", **{"backup.json": "{}"})
    whole.write_bytes(whole.read_bytes()[:-10])
    with pytest.raises(backups.BadBackup, match="damaged"):
        backups.unpack(whole, tmp_path)


def test_a_database_with_a_migration_that_this_release_lacks_is_refused(tmp_path):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            "CREATE TABLE games_match (id); CREATE TABLE django_migrations (app, name);"
            "INSERT INTO django_migrations VALUES ('games', '0001_initial'), ('games', '9999_later')"
        )
        files = {"backup.json": json.dumps({"format": 1}), "slap.sqlite3": database.serialize()}
    with pytest.raises(backups.BadBackup, match="newer release"):
        backups.unpack(archive(tmp_path / "a.zip", **files), tmp_path)
