"""However a file is mangled, it is refused in words or shows the same game."""

import gzip
import json
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from games.referee.events import CardLaid
from games.replays.file import Unreadable, read
from games.replays.playback import prepare
from games.replays.verifying import DoesNotHold, verify

SAVED = Path(__file__).with_name("format-1.json").read_bytes()
FORMS = [SAVED, SAVED.decode().encode("utf-16"), gzip.compress(SAVED, mtime=0)]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

words = st.sampled_from(["", "AS", "**", "pair", "card", "taken", "slap", "admin", "gone", "\ud800", "\0"])
numbers = st.integers(-2, 12) | st.integers() | st.floats()
values = st.recursive(st.none() | st.booleans() | numbers | words, st.lists, max_leaves=4)


def paths(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in inside:
        yield (*path, key)
        yield from paths(part, (*path, key))


def game_in(replay):
    laid = [(event.seat, event.board.pile) for event in replay.events if isinstance(event, CardLaid)]
    return laid, replay.events[-1].board.counts, replay.events[-1].ending.places


def open_mangled(raw):
    try:
        replay = read(raw)
        verify(replay)
    except (Unreadable, DoesNotHold) as refusal:
        message = str(refusal)
    else:
        assert game_in(replay) == game_in(read(SAVED))
        assert prepare(replay)
        return
    assert 10 < len(message.encode()) < 1500


@seeded
@given(st.sampled_from(FORMS), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6))
def test_mangled_bytes(raw, where, dropped, added):
    start = int(where * len(raw))
    open_mangled(raw[:start] + added + raw[start + dropped :])


@seeded
@given(st.sampled_from(list(paths(json.loads(SAVED)))), st.sampled_from(["set", "drop", "nudge"]), values)
def test_mangled_values(path, how, value):
    place = replay = json.loads(SAVED)
    for key in path[:-1]:
        place = place[key]
    if how == "drop":
        del place[path[-1]]
    else:
        old = place[path[-1]]
        place[path[-1]] = old + 1 if how == "nudge" and isinstance(old, int) else value
    open_mangled(json.dumps(replay).encode())
