"""A server's own delays decide no race."""

import pytest
from msgspec.structs import replace

from games.referee import commands, scoring, timing, transit
from games.replays.verifying import verify
from tests.games.referee.scene import PACE, Scene
from tests.games.replays.played import replay_of

HANDS = ("4H 2C 7C", "4S 3D 8D")
DUE = 320 + 200 + timing.SLACK + timing.RACE_MARGIN


def near_has_slapped(*, slaps=True):
    scene = Scene.playing(*HANDS, lags=(10, 200))
    for seat, lag in enumerate((10, 200)):
        scene.do(commands.Measure(f"s{seat}", lag, answers_roll_calls=True))
    scene.lay(2)
    if slaps:
        scene.slap(0, 320)
    return scene


def test_a_slap_that_waited_out_a_stall_is_in_the_race_with_its_own_reaction():
    scene = near_has_slapped()
    scene.wait(scene.laid_at(2) + 310 + 200 + 60 - scene.now)
    assert (scene.taking, transit.unheard(scene.table)) == (None, ["s1"])
    scene.do(commands.Slap("s1", "M", commands.Press(2, 310, 570, 200, 0, stalled=60, trips=(200, 198))))
    assert scene.scores() == [(1, 310), (0, 320)]
    scene.do(commands.Leave("s0", "M"))
    assert verify(replay_of(scene, tuple(tuple(hand.split()) for hand in HANDS))).places


def test_a_race_closes_as_soon_as_its_roll_call_is_answered_in_full():
    scene = near_has_slapped()
    due = scene.laid_at(2) + DUE
    scene.wait(due + 20 - scene.now)
    scene.do(commands.Heard(("s1",), due - 1))
    assert (scene.taking, scene.table.roll_call) == (None, due)
    scene.do(commands.Heard(("s1",), due))
    assert (scene.taking.seat, scene.table.roll_call) == (0, None)


def test_a_process_that_never_answers_holds_a_race_only_briefly():
    scene = near_has_slapped()
    scene.wait(PACE)
    assert scene.seen("taken")[0].at - scene.laid_at(2) == DUE + timing.LONGEST_ROLL_CALL


def test_a_pattern_is_not_covered_until_everyone_has_been_heard():
    scene = near_has_slapped(slaps=False)
    scene.flip()
    scene.wait(PACE + 300)
    assert (scene.board.laid, transit.unheard(scene.table)) == (2, ["s0", "s1"])
    scene.do(commands.Heard(("s0", "s1"), scene.now))
    assert scene.board.laid == 3


@pytest.mark.parametrize(
    ("reaction", "stalled", "elapsed"), [(0, 0, 570), (0, 60, 510), (310, 500, 510), (600, 60, 570)]
)
def test_no_more_of_a_stall_is_taken_off_than_there_was_or_than_the_claim_needs(reaction, stalled, elapsed):
    assert scoring.unstalled(570, reaction, 200, stalled) == elapsed


@pytest.mark.parametrize(("probed", "pinged", "counted"), [(201, 1, 41), (240, 200, 240), (201, None, 201)])
def test_a_round_trip_counts_for_no_more_than_its_pings_and_the_time_to_draw(probed, pinged, counted):
    assert scoring.believed_trip(probed, pinged) == counted


@pytest.mark.parametrize(("reaction", "score"), [(5, 400), (450, 450)])
def test_a_programs_slap_is_no_quicker_than_the_table_allows_and_a_persons_may_be(reaction, score):
    scene = Scene.playing(*HANDS, kind="private", lags=(10, 10))
    scene.do(commands.Connect("s1", "1", "AnaBot", is_program=True))
    scene.table.setup = replace(scene.table.setup, least_reaction=400)
    scene.lay(2)
    for seat, time in sorted([(1, reaction), (0, 380)], key=lambda each: each[1]):
        scene.slap(seat, time)
    scene.wait(PACE)
    assert scene.scores() == [(0, 380), (1, score)]
