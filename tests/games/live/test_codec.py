from pathlib import Path

import pytest
from msgspec.structs import replace

from games.live import codec
from games.referee import timing
from games.referee.table import FORMAT
from tests.games.referee.scene import Scene


def test_a_table_of_format_1_opens_whole_and_plays_on():
    """The file is a duel with a burned card, a waiting flip, a bot's pending slap and a race that is open."""
    scene = Scene(codec.read_table((Path(__file__).parent / "table-format-1.msgpack").read_bytes()))
    match = scene.table.match
    assert [(seat.name, seat.bot, seat.round_trip) for seat in scene.table.seats] == [
        ("Name 0", None, 40),
        ("Name 1", "pip", 0),
    ]
    assert (match.game.hands, match.game.pile) == ((("2D",), ("KD", "7C")), ("4H", "4S"))
    assert ([entry.slap.score for entry in match.race], len(match.intentions)) == ([300], 1)
    scene.now = scene.table.deadline
    scene.wait(timing.LATE_SLAPS // 2)
    assert scene.table.match.game.hands[0] == ("2D", "9C", "4H", "4S")


def test_a_table_of_a_later_format_is_not_misread():
    table = replace(Scene.playing("4H", "4S").table, format=FORMAT + 1)
    with pytest.raises(ValueError, match="newer release"):
        codec.read_table(codec.write_table(table))
