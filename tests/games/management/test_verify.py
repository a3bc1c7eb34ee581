"""`ers verify` from the command line."""

import msgspec
import pytest
from django.core.management import CommandError, call_command

from tests.games.replays.played import chaotic, short_duel
from tests.harness.sites import Site

DUEL = msgspec.json.encode(short_duel())


def test_a_replay_on_standard_input_holds_and_leaves_no_folder(tmp_path):
    done = Site(tmp_path).ers("verify", "-", typed=DUEL.decode())
    assert done.stdout == "The replay holds. Cards: 13. Slaps: 3.\nSeats from first place to last: 0, 1.\n"
    assert list(tmp_path.iterdir()) == []


def test_a_void_match_holds_too(tmp_path, capsys):
    (tmp_path / "void.json").write_bytes(msgspec.json.encode(chaotic(1, void_after=30)))
    call_command("verify", tmp_path / "void.json")
    assert "The match is void: admin." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("raw", "status", "message"),
    [
        (DUEL.replace(b'"score":380', b'"score":280'), 1, "does not hold. Card 4, .* score is 280"),
        (DUEL[:-9], 2, "cut short"),
        (None, 2, "Cannot read .*replay.json: No such file"),
    ],
    ids=["doctored", "truncated", "missing"],
)
def test_the_exit_status_tells_a_lie_from_an_unreadable_file(tmp_path, raw, status, message):
    if raw:
        (tmp_path / "replay.json").write_bytes(raw)
    with pytest.raises(CommandError, match=message) as error:
        call_command("verify", tmp_path / "replay.json")
    assert error.value.returncode == status
