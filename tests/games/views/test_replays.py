"""Downloading, playing and opening replays."""

import gzip

import msgspec
import pytest

from games.models import Replay
from games.replays import opening
from games.replays.file import read
from games.replays.verifying import verify
from tests.games.replays.archive import DUEL, archive

__all__ = ["archive"]

pytestmark = pytest.mark.usefixtures("archive")

FILE = msgspec.json.encode(DUEL)


def upload(client, raw):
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
        assert "4H" not in client.get(address).text.split("csrfmiddlewaretoken")[0]


def test_a_file_opens_with_numbered_seats_and_is_not_kept(client):
    kept = Replay.objects.count()
    show = upload(client, gzip.compress(FILE.decode().encode("utf-16"))).json()
    assert [seat["name"] for seat in show["start"]["room"]["seats"]] == ["Seat 0", "Seat 1"]
    assert show["study"] == client.get("/matches/last/show.json").json()["study"]
    assert Replay.objects.count() == kept


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: FILE[:500], "cut short"),
        (lambda: FILE.replace(b'"score":380', b'"score":280'), "does not hold. Card 4"),
        (lambda: bytes(opening.UPLOAD_BYTES + 1), "the limit is 8 MiB"),
        (lambda: gzip.compress(bytes(opening.OPENED_BYTES + 1), 1), "the limit is 64 MiB"),
        (lambda: gzip.compress(gzip.compress(FILE)), "not UTF-8"),
    ],
    ids=["truncated", "doctored", "oversized", "a gzip bomb", "gzipped twice"],
)
def test_a_faulty_file_is_told_why(client, make, message):
    response = upload(client, make())
    assert response.status_code == 422
    assert message in response.json()["message"]


def test_an_address_may_open_ten_files_a_minute(client, archive):
    assert [upload(client, FILE).status_code for _ in range(11)] == [200] * 10 + [429]
    assert upload(client, FILE)["Retry-After"] == "45"
    archive.now += 45
    assert upload(client, FILE).status_code == 200
