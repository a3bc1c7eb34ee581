import json
import os
import signal
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from ers_site import backups
from ers_site.processes import startup
from tests.harness.clients import QUICK, at_table, fetch, sign_up
from tests.harness.services import fresh_database
from tests.harness.sites import ROOT, embedded_site

SAVED = ROOT / "tests/releases/66edab7/backup.zip"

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
        ({"backup.json": '{"format": 1,}'}, "backup.json is damaged"),
        ({"backup.json": '{"format": Infinity}'}, "backup.json is damaged"),
        ({"a/backup.json": "", "b/backup.json": ""}, "more than one backup"),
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


def test_a_backup_that_was_unpacked_and_packed_again_as_a_folder_is_read(tmp_path):
    with zipfile.ZipFile(SAVED) as saved:
        files = {name: saved.read(name) for name in saved.namelist()}
    packed = {f"saved/{name}": content for name, content in files.items()}
    backups.unpack(archive(tmp_path / "a.zip", **packed, **{"__MACOSX/saved/._backup.json": ""}), tmp_path)
    for name in (backups.DATABASE, backups.LIVE, backups.KEY):
        assert (tmp_path / name).read_bytes() == files[name]
    with pytest.raises(backups.BadBackup, match="it is a folder"):
        backups.unpack(tmp_path, tmp_path)


@pytest.mark.parametrize(
    ("field", "value", "cause"), [("flag_bits", 1, "password"), ("compress_type", 9, "Deflate")]
)
def test_an_archive_that_cannot_be_read_here_is_refused_with_a_way_out(tmp_path, field, value, cause):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as made:
        made.writestr("backup.json", "{}")
        setattr(made.getinfo("backup.json"), field, value)
    with pytest.raises(backups.BadBackup, match=cause):
        backups.unpack(tmp_path / "a.zip", tmp_path)


def test_backup_and_restore_need_no_call_that_windows_lacks(tmp_path, settings, monkeypatch):
    monkeypatch.delattr(signal, "SIGUSR1")
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.write(descriptor, b""))  # fails if read-only
    settings.DATA_DIR = tmp_path
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / backups.DATABASE)
    call_command("restore", SAVED)
    call_command("backup", tmp_path / "again.zip")
    with startup.sole_use_of_folder():
        startup.leave_pid()
        with pytest.raises(ImproperlyConfigured, match="Stop it"):
            call_command("restore", tmp_path / "again.zip")
    call_command("restore", tmp_path / "again.zip")
    assert len(list(tmp_path.glob("replaced-*/slap.sqlite3"))) == 1


def test_a_backup_that_powershell_packed_again_opens(tmp_path):
    with zipfile.ZipFile(SAVED) as saved, zipfile.ZipFile(tmp_path / "a.zip", "w") as again:
        for name in saved.namelist():
            again.writestr(f"backup\\{name}", saved.read(name))
    backups.unpack(tmp_path / "a.zip", tmp_path)
    assert (tmp_path / backups.LIVE).exists()
