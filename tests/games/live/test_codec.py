from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from games.live import codec
from games.referee import commands, timing
from games.referee.setup import PRIVATE_POLICY, RANKED_POLICY
from games.referee.table import FORMAT, LiveMatch, Table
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
    with pytest.raises(codec.NewerTable, match="newer release"):
        codec.read_table(codec.write_table(table))


KIND, SETUP, SEATS, MATCH, FORMAT_AT = map(
    Table.__struct_fields__.index, ("kind", "setup", "seats", "match", "format")
)
GAME = LiveMatch.__struct_fields__.index("game")


def stored(table):
    return msgspec.msgpack.decode(codec.write_table(table))


def read(parts):
    return codec.read_table(msgspec.msgpack.encode(parts))


@pytest.mark.parametrize(("kind", "policy"), [("ranked", RANKED_POLICY), ("private", PRIVATE_POLICY)])
def test_a_table_from_before_policies_has_the_one_that_its_kind_stood_for(kind, policy):
    assert read(stored(Scene.playing("4H", "4S", kind=kind).table)[: FORMAT_AT + 1]).policy == policy


def test_a_new_kind_of_table_plays_by_its_policy():
    parts = stored(replace(Scene.playing("4H 2C", "9S").table, chosen_policy=RANKED_POLICY))
    parts[KIND] = "tournament"
    scene = Scene(read(parts))
    scene.now += 3000
    scene.lay()
    assert (scene.view.kind, scene.view.policy, scene.board.laid) == ("tournament", RANKED_POLICY, 1)


def test_a_later_format_is_refused_whatever_else_has_changed():
    parts = stored(Scene.playing("4H", "4S").table)
    parts[FORMAT_AT], parts[SEATS] = FORMAT + 1, "in another shape"
    with pytest.raises(codec.NewerTable, match="newer release"):
        read(parts)


def test_fields_of_a_newer_release_stay_with_their_table_seat_match_and_game():
    scene = Scene.playing("4H 2C", "9S 3D", kind="private")
    for player in "23":
        scene.do(commands.Sit(f"s{player}", player, f"Name {player}"))
    parts = stored(scene.table)
    parts.append("of the table")
    parts[SETUP]["points"] = 7
    parts[MATCH].append("of the match")
    parts[MATCH][GAME].append("of the game")
    for seat in parts[SEATS]:
        seat.append(f"of seat {seat[0]}")
    scene.table = read(parts)
    scene.do(commands.Stand("s2"))
    scene.do(commands.Sit("s4", "4", "Name 4"))
    for _ in range(2):
        scene.lay()
        scene.table = read(parts := stored(scene.table))

    assert scene.board.laid == 2
    assert (parts[-1], parts[SETUP]["points"]) == ("of the table", 7)
    assert (parts[MATCH][-1], parts[MATCH][GAME][-1]) == ("of the match", "of the game")
    known = min(map(len, parts[SEATS]))
    assert [seat[known:] for seat in parts[SEATS]] == [["of seat 0"], ["of seat 1"], ["of seat 3"], []]
