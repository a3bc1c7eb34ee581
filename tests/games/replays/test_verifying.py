"""Every real replay holds, and a doctored one is caught at the place where it was changed."""

import json
import re

import msgspec
import pytest

from games.referee import timing
from games.replays.file import read
from games.replays.verifying import DoesNotHold, verify
from tests.games.replays.played import chaotic, short_duel

DUEL = msgspec.json.encode(short_duel())


def test_whatever_the_referee_runs_holds():
    seen = set()
    for seed in range(60):
        replay = chaotic(seed, void_after=seed if seed % 4 == 0 else None)
        ending = verify(read(msgspec.json.encode(replay)))
        assert ending == replay.events[-1].ending
        seen.add(ending.void)
        seen.update(getattr(getattr(event, "countdown", event), "cause", None) for event in replay.events)
    assert seen >= {"admin", "outage", "window", "missed_pattern", "gone", "chose"}


def test_a_replay_is_judged_by_the_margins_of_its_own_day(monkeypatch):
    monkeypatch.setattr(timing, "SLACK", 60)
    replay = short_duel()
    with pytest.raises(DoesNotHold, match="allowance is 260 in the file, but should be 225"):
        verify(replay)
    replay.margins = msgspec.structs.replace(replay.margins, slack=60)
    monkeypatch.undo()
    assert verify(replay).places == (0, 1)


def doctored(path, change):
    """`path` leads from the top of the file, or from the first event of a type."""
    replay = json.loads(DUEL)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    place = {event["type"]: event for event in reversed(replay["events"])} | replay
    for step in steps:
        place = place[step]
    place[last] = change(place[last]) if callable(change) else change
    return read(json.dumps(replay).encode())


LIES = [
    ("deal.hands.0.0", "AS", "The deal: the count of 'AS' is 2"),
    ("deal.hands.0", lambda hand: hand[1:], "The deal: the hands are empty or unequal"),
    ("deal.hands.0", lambda hand: hand[::-1], 'Card 1, events[7] (card): the board\'s `pile` is ["2C"]'),
    ("deal.first", 5, "The deal: there is no seat 5"),
    ("card.seat", 1, "Card 1, events[7] (card): the seat to flip is 1 in the file, but should be 0"),
    ("card.board.counts", [5, 5], "(card): the board's `counts` is [5, 5] in the file, but should be [4, 5]"),
    ("card.seq", 1, "(card): `seq` 1 follows"),
    ("events.8.at", lambda at: at - 1, "Card 2, events[8] (card): it came 799 ms after the last move"),
    ("presence.seat", 2, "(presence): there is no seat 2"),
    ("false_slap.burned", 0, "Card 2, events[9] (false_slap): the burn is 0 in the file, but should be 1"),
    ("false_slap.strike", True, "(false_slap): `strike` is true"),
    ("false_slap.covered", True, "(false_slap): `covered` is true"),
    ("false_slap.slap.card", 9, "(false_slap): card 9 has not been laid"),
    ("false_slap.slap.arrived", 1, "(false_slap): seat 1's arrival is 1 in the file, but should be 500"),
    ("taken.taking.slaps.0.score", 300, "Card 4, events[12] (taken): seat 1's score is 300 in the file"),
    ("taken.taking.slaps.0.elapsed", 700, "(taken): seat 1's score is 380 in the file, but should be 475"),
    ("taken.taking.slaps.0.allowance", 300, "seat 1's allowance is 300 in the file, but should be 225"),
    ("taken.taking.slaps", lambda slaps: slaps[::-1], "(taken): the race's order of seats is [0, 1]"),
    ("taken.taking.slaps", lambda slaps: slaps * 2, "(taken): seat 1 had already slapped card 4"),
    ("taken.taking.slaps", [], "(taken): the seat to take the pile is 1 in the file, but should be null"),
    ("taken.taking.seat", 0, "(taken): the seat to take the pile is 0 in the file, but should be 1"),
    ("taken.taking.patterns", ["sandwich"], "(taken): the taking's `patterns` is"),
    ("setup.rules.patterns", ["sandwich"], "(taken): the pile forms no pattern"),
    ("over.ending.places", [1, 0], "(over): the order of places is [1, 0] in the file, but should be [0, 1]"),
]


@pytest.mark.parametrize(("path", "change", "message"), LIES, ids=[lie[0] for lie in LIES])
def test_the_first_lie_is_named(path, change, message):
    with pytest.raises(DoesNotHold, match=re.escape(message)):
        verify(doctored(path, change))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda events: events[:-1], "the events stop before the match is over"),
        (lambda events: events[1:], "a match starts with its one deal"),
        (lambda events: [*events, events[-1]], "the match was already over"),
        (lambda events: events[:6] + events[7:], "the countdown had not ended"),
        (lambda events: events[:9] + events[10:], r"Card 3, events\[9\] \(card\): the board's `burned`"),
        (lambda events: events[:13] + events[-1:], "the game had not reached its end"),
    ],
)
def test_events_cannot_be_dropped_or_added(change, message):
    replay = read(DUEL)
    replay.events = change(replay.events)
    with pytest.raises(DoesNotHold, match=message):
        verify(replay)


@pytest.mark.parametrize("cause", ["window", "missed_pattern", "gone"])
def test_a_slap_in_time_cannot_be_called_too_slow(cause):
    replay = json.loads(DUEL)
    replay["events"][9] |= {"type": "too_slow", "cause": cause}
    with pytest.raises(DoesNotHold, match="a score of 300 ms was in time for card 2"):
        verify(read(json.dumps(replay).encode()))
