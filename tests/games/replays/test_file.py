"""Reading a replay file."""

import gzip
import json
import re
from pathlib import Path

import msgspec
import pytest

from games.replays import file
from games.replays.file import Unreadable, read
from games.replays.verifying import DoesNotHold, verify
from tests.games.replays.played import keep, lifelike
from tests.releases.added_fields import as_far_as

SAVED = Path(__file__).with_name("format-1.json").read_bytes()
INDENTED = json.dumps(json.loads(SAVED), indent=2, sort_keys=True)


@pytest.mark.parametrize("version", range(1, file.FORMAT + 1))
def test_a_file_of_each_format_opens_whole(version):
    raw = Path(__file__).with_name(f"format-{version}.json").read_bytes()
    replay = read(raw)
    assert as_far_as(json.loads(msgspec.json.encode(replay)), json.loads(raw)) == json.loads(raw)
    assert len({type(event) for event in replay.events}) == 11
    assert list(verify(replay).places) == json.loads(raw)["events"][-1]["ending"]["places"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_that_an_editor_saved_reads_the_same(encoding, line_end):
    assert read(f"{INDENTED}\n".replace("\n", line_end).encode(encoding)) == read(SAVED)


def test_a_gzipped_file_reads_the_same():
    assert read(gzip.compress(SAVED)) == read(SAVED)


FAULTS = {
    "empty": (b" \n", "is empty"),
    "truncated": (SAVED[:3000], "cut short"),
    "truncated UTF-16": (INDENTED.encode("utf-16")[:3001], "cut short"),
    "truncated gzip": (gzip.compress(SAVED)[:-20], "cut short"),
    "damaged gzip": (b"\x1f\x8b" + SAVED, "gzip data is damaged"),
    "newer": (b'{"moves": 7, "format": 3}', "format 3, and this release of Slap reads up to 2"),
    "other JSON": (b'{"name": "slap"}', "not a Slap replay: Object missing required field `format`"),
    "a slip": (b'{\n"format": 1,\n"match" "M"}', r"not a Slap replay: .*\(line 3\)"),
    "a wrong value": (SAVED.replace(b'"laid":1,', b'"laid":"1",'), r"\$\.events\[\d+\]\.board\.laid"),
    "Latin-1": (SAVED.replace(b'"reason":""', b'"reason":"\xe4h"'), "Save it as UTF-8"),
    "deep": (b'{"x":' + b"[" * 100_000, "nested too deeply"),
}


@pytest.mark.parametrize(("raw", "message"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_file_is_told_why(raw, message):
    with pytest.raises(Unreadable, match=message):
        read(raw)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_limit_is_on_what_a_file_inflates_to(pack):
    assert read(pack(SAVED.ljust(file.MEBIBYTE)), file.MEBIBYTE) == read(SAVED)
    with pytest.raises(Unreadable, match="too large: the limit is 1 MiB"):
        read(pack(SAVED.ljust(file.MEBIBYTE + 1)), file.MEBIBYTE)


def test_a_flood_of_tiny_values_is_refused():
    with pytest.raises(Unreadable, match="too many values"):
        read(b'{"format":1,"events":[' + b"0," * 100_000 + b"0]}", file.MEBIBYTE)


def test_a_duel_of_500_cards_is_at_most_30_kb_gzipped():
    duel = next(duel for duel in map(lifelike, range(7, 40)) if duel.events[-1].board.laid >= 500)
    assert sum(event.__struct_config__.tag == "presence" for event in duel.events) > 50
    assert len(gzip.compress(msgspec.json.encode(duel))) <= 30_000


def test_points_and_handicaps_are_verified():
    raw = Path(__file__).with_name("format-2.json").read_text()
    for pattern, forged, fault in (
        (r'"handicap":\d+', '"handicap":7', "handicap is 7"),
        (r'"points":\[0', '"points":[1', "`points`"),
    ):
        with pytest.raises(DoesNotHold, match=fault):
            verify(read(re.sub(pattern, forged, raw, count=1).encode()))


def test_a_game_without_points_or_handicaps_is_kept_as_the_first_release_can_read_it(db):
    def kept(replay):
        return json.loads(gzip.decompress(keep(replay, [None] * len(replay.bots)).replay.gzipped))

    plain, first = kept(read(SAVED)), json.loads(SAVED)
    assert (plain["format"], plain["setup"]) == (1, first["setup"])
    assert kept(read(Path(__file__).with_name("format-2.json").read_bytes()))["format"] == 2
