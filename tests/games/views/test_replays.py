"""Downloading, playing and opening replays."""

import gzip
import json

import msgspec
import pytest

from games.models import Replay
from games.replays import playback, storage, upload
from games.replays.file import read
from games.replays.verifying import verify
from games.replays.worker import Worker
from games.views import replays
from tests.games.replays.archive import DUEL, archive
from tests.games.replays.played import keep
from tests.harness.web import without_tokens

__all__ = ["archive"]

FILE = msgspec.json.encode(DUEL)


@pytest.fixture(autouse=True)
def _archive_with_nothing_prepared(archive, settings, tmp_path):
    settings.DATA_DIR = tmp_path


def send(client, raw):
    return client.post("/matches/open/", raw, "application/octet-stream")


def test_a_download_is_one_file_that_verifies(client):
    plain = client.get("/matches/last/replay.json")
    assert plain["Content-Disposition"] == 'attachment; filename="slap-last.json"'
    assert verify(read(plain.content)).places == (0, 1)
    packed = client.get("/matches/last/replay.json", headers={"Accept-Encoding": "gzip"})
    assert (packed["Content-Encoding"], gzip.decompress(packed.content)) == ("gzip", plain.content)


def test_no_hand_is_told_while_the_match_is_in_play(client):
    for address in ("replay.json", "show.json"):
        assert client.get(f"/matches/playing/{address}").status_code == 404
    assert client.get("/api/v1/matches/playing/replay").status_code == 404
    for address in ("/matches/playing/", "/api/v1/matches/playing"):
        assert "4H" not in without_tokens(client.get(address).text)


def test_a_file_opens_with_numbered_seats_and_is_not_kept(client):
    kept = Replay.objects.count()
    show = send(client, gzip.compress(FILE.decode().encode("utf-16"))).json()
    assert [seat["name"] for seat in show["start"]["room"]["seats"]] == ["Seat 1", "Seat 2"]
    assert show["study"] == client.get("/matches/last/show.json").json()["study"]
    assert Replay.objects.count() == kept


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: FILE[:500], "cut short"),
        (lambda: FILE.replace(b'"score":380', b'"score":280'), "does not hold. Card 4"),
        (lambda: bytes(upload.UPLOAD_BYTES + 1), "the limit is 8 MiB"),
        (lambda: gzip.compress(bytes(upload.OPENED_BYTES + 1), 1), "the limit is 64 MiB"),
        (lambda: gzip.compress(gzip.compress(FILE)), "not UTF-8"),
    ],
    ids=["truncated", "doctored", "oversized", "a gzip bomb", "gzipped twice"],
)
def test_a_faulty_file_is_told_why(client, make, message):
    response = send(client, make())
    assert response.status_code == 422
    assert message in response.json()["message"]


def test_an_address_may_open_ten_files_a_minute(client, archive):
    assert [send(client, FILE).status_code for _ in range(11)] == [200] * 10 + [429]
    assert send(client, FILE)["Retry-After"] == "45"
    archive.now += 45
    assert send(client, FILE).status_code == 200


def names(response):
    return [seat["name"] for seat in json.loads(gzip.decompress(response.content))["start"]["room"]["seats"]]


def make_busy(monkeypatch):
    monkeypatch.setattr(upload, "_worker", Worker(places=0))
    monkeypatch.setattr(storage, "_short_worker", Worker(places=0))


def test_a_replay_is_prepared_once_with_no_name_or_language_in_it(client, archive, monkeypatch):
    def show(language):
        headers = {"Accept-Encoding": "gzip", "Accept-Language": language}
        return client.get("/matches/last/show.json", headers=headers)

    assert names(show("en")) == ["Liis", "Mari"]
    make_busy(monkeypatch)
    archive.mari.username = 'Mäe "seats":[]'
    archive.mari.save()
    archive.liis.seats.update(user=None)
    assert names(show("en")) == ["Deleted player", 'Mäe "seats":[]']
    assert names(show("et"))[0] == "Kustutatud mängija"


def test_what_another_release_prepared_is_not_used(client, monkeypatch):
    client.get("/matches/last/show.json")
    make_busy(monkeypatch)
    monkeypatch.setattr(playback, "version", lambda: "the next")
    assert client.get("/matches/last/show.json").status_code == 429


def test_a_kept_replay_goes_with_its_match(client):
    assert client.get("/matches/last/show.json").status_code == 200
    Replay.objects.filter(match="last").delete()
    assert client.get("/matches/last/show.json").status_code == 404


def test_only_whoever_sets_off_the_preparing_pays_by_the_card(client, monkeypatch):
    monkeypatch.setattr(replays, "CARDS_A_UNIT", 1)
    monkeypatch.setattr(replays, "SHOWS", replays.SHOWS._replace(size=DUEL.events[-1].board.laid + 6))
    assert [client.get("/matches/last/show.json").status_code for _ in range(5)] == [200] * 5
    assert client.get("/matches/first/show.json").status_code == 429


def test_a_busy_site_says_so(client, monkeypatch):
    make_busy(monkeypatch)
    for response in (send(client, FILE), client.get("/matches/last/show.json")):
        assert (response.status_code, response["Retry-After"], response.json()["busy"]) == (429, "10", True)
        assert "busy" in response.json()["message"]


def test_an_upload_is_answered_in_the_visitors_language(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "et"
    assert send(client, b" ").json()["message"] == "Fail on tühi."
    assert send(client, FILE).json()["start"]["room"]["seats"][0]["name"] == "Koht 1"


def test_a_replay_of_a_later_release_is_refused_in_words(client):
    Replay.objects.update(gzipped=gzip.compress(b'{"format": 99}'))
    response = client.get("/matches/last/show.json")
    assert (response.status_code, "newer release" in response.json()["message"]) == (422, True)


@pytest.mark.parametrize("address", ["/matches/last/replay.json", "/api/v1/matches/last/replay"])
def test_a_long_download_is_read_from_the_database_once(client, monkeypatch, address):
    monkeypatch.setattr(storage, "SHORT_BYTES", 0)
    first = client.get(address).content
    monkeypatch.setattr(storage.StoredReplay, "_load", lambda _: pytest.fail("It was read again."))
    assert client.get(address).content == first
    assert read(first).match == "last"


def test_a_replay_that_is_stored_in_slices_is_the_same_file(monkeypatch):
    monkeypatch.setattr(storage, "_EVENTS_A_CALL", 3)
    stored = gzip.decompress(keep(DUEL, [None, None], id="M").replay.gzipped)
    assert stored == FILE.replace(b',"target":null', b"")  # format 1 has no such rule
