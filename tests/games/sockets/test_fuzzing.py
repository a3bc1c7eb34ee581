"""Whatever a socket sends is refused or carried out, and never breaks anything."""

import json
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.levels import LEVELS
from games.live import codec
from games.referee.refusal import Refused
from games.rules.house import Rules
from games.sockets import commands, protocol
from tests.games.referee.scene import Scene

QUICK = settings(max_examples=300, deadline=None, derandomize=True, database=None)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=70),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=4,
)
RULES = st.dictionaries(st.sampled_from(Rules.__struct_fields__), st.integers(0, 3) | ANYTHING, max_size=2)
PERSON = st.fixed_dictionaries(
    {"key": st.integers(0, 9), "name": st.text(max_size=5), "avatar": st.just("rat"), "colour": st.just(0)}
)
LIKELY = {
    "match": st.just("M"),
    "after": st.sampled_from(["M", None]),
    "pile": st.integers(0, 1),
    "card": st.integers(0, 3),
    "reaction": st.integers(0, 900) | st.just("nice"),
    "rules": RULES,
    "pace": st.just("blitz"),
    "turn_ms": st.just(2000),
    "locked": st.booleans(),
    "listed": st.booleans(),
    "auto": st.booleans(),
    "ms": st.integers(0, 500),
    "paused": st.booleans(),
    "seat": st.none() | st.integers(0, 2),
    "time": st.floats(-1e4, 1e4),
    "on": st.booleans(),
    "name": st.text(max_size=5),
    "people": st.lists(PERSON, min_size=2, max_size=3),
    "bot": st.just("pip"),
    "player": st.sampled_from("01"),
}


def near(request):
    fields = {name: st.one_of(LIKELY[name], LIKELY[name], ANYTHING) for name in request.__struct_fields__}
    return st.fixed_dictionaries({"type": st.just(request.__struct_config__.tag), **fields})


TEXTS = st.one_of(*map(near, get_args(protocol.TableRequest)), ANYTHING).map(json.dumps) | st.text()


def send(scene, sender, text):
    """Returns whether it was carried out. Any exception but a refusal fails the test."""
    try:
        request = protocol.read(text)
        if isinstance(request, protocol.Slap):
            command = commands.slap(request, sender, None)
        elif isinstance(request, protocol.Buzz | protocol.Drew):
            command = commands.timed(request, sender, scene.now, request.time)
        elif isinstance(request, protocol.AddBot):
            command = commands.add_bot(request, sender, LEVELS)
        else:
            command = commands.command_for(request, sender)
        for event in scene.do(command):
            codec.write_frame(event)
    except Refused as refusal:
        codec.write_frame(protocol.Error(refusal.code, refusal.message))
        return False
    return True


def mid_game():
    scene = Scene.playing("4H 9C 2D", "4S KD 7C", kind="private")
    scene.lay(2)
    return scene


@QUICK
@given(st.lists(TEXTS, max_size=5), st.sampled_from([None, "stranger"]))
def test_nothing_that_a_watcher_sends_changes_the_game(texts, player):
    scene = mid_game()
    before = codec.read_table(codec.write_table(scene.table))
    for text in texts:
        send(scene, commands.Sender("outside", player, "Name", 20), text)
    assert (scene.table.match, scene.table.setup) == (before.match, before.setup)


@QUICK
@given(st.lists(st.tuples(st.sampled_from("01"), TEXTS), max_size=8))
def test_a_players_frame_is_carried_out_whole_or_not_at_all(frames):
    scene = mid_game()
    for seat, text in frames:
        stored = codec.write_table(scene.table)
        if not send(scene, commands.Sender(f"s{seat}", seat, f"Name {seat}", 20), text):
            assert codec.write_table(scene.table) == stored
        assert codec.read_table(codec.write_table(scene.table)) == scene.table
        scene.wait(300)
