import pytest

from games.referee import commands
from games.referee.refusal import Refused
from tests.games.referee.scene import PACE, TURN, Scene


def test_the_first_flip_is_laid_at_once():
    scene = Scene.playing("4H 2C", "9S 3D")
    scene.flip()
    assert (scene.board.pile, scene.board.turn, scene.board.counts) == (("4H",), 1, (1, 2))


def test_a_flip_that_comes_sooner_than_the_pace_waits():
    scene = Scene.playing("4H 2C", "9S 3D")
    scene.lay()
    assert scene.flip() == []
    scene.wait(PACE - 1)
    assert scene.board.laid == 1
    scene.wait(1)
    assert scene.board.pile == ("4H", "9S")


def test_a_turn_that_is_not_taken_is_flipped_for_the_player():
    scene = Scene.playing("4H 2C", "9S 3D")
    assert scene.board.turn_ends == scene.now + TURN
    scene.wait(TURN - 1)
    assert scene.board.laid == 0
    scene.wait(1)
    assert [(event.seat, event.auto) for event in scene.seen("card")] == [(0, True)]


def test_a_flip_sent_again_does_nothing():
    scene = Scene.playing("AH 2C", "9S 3D 5D 7D 8D")
    scene.lay()
    flip = commands.Flip("s1", "M", 0, 1)
    scene.do(flip)
    scene.wait(PACE)
    before = scene.table
    assert (before.match.game.laid, before.match.game.turn) == (2, 1)
    scene.do(flip)
    assert scene.table == before


def test_a_flip_for_another_match_does_nothing():
    scene = Scene.playing("4H 2C", "9S 3D")
    assert scene.do(commands.Flip("s0", "EARLIER", 0, 0)) == []


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (commands.Flip("s1", "M", 0, 0), "not_your_turn"),
        (commands.Flip("s0", "M", 0, 1), "no_such_card"),
        (commands.Flip("s0", "M", 1, 0), "no_such_card"),
        (commands.Flip("watcher", "M", 0, 0), "not_seated"),
        (commands.Slap("watcher", "M", commands.Press(0, 1, 1, 0, 0)), "not_seated"),
        (commands.Slap("s0", "M", commands.Press(1, 1, 1, 0, 0)), "no_such_card"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(command, code):
    with pytest.raises(Refused) as refusal:
        Scene.playing("4H 2C", "9S 3D").do(command)
    assert refusal.value.code == code


def test_a_due_pile_is_collected_after_the_pace_and_the_slowest_transit():
    scene = Scene.playing("JH 2C", "9S 3D", lags=(10, 200))
    scene.lay(2)
    scene.wait(PACE + 225 + 9)
    assert scene.board.due == 0
    scene.wait(1)
    assert (scene.taking.seat, scene.taking.cause, scene.taking.pile) == (0, "challenge", ("JH", "9S"))


def test_hammering_flip_after_the_last_chance_lays_nothing_and_the_pattern_can_be_slapped():
    scene = Scene.playing("9H JH 2C", "5S 5D 3D")
    scene.lay(4)
    assert (scene.board.pile, scene.board.due) == (("9H", "5S", "JH", "5D"), 0)
    for _ in range(20):
        scene.do(commands.Flip("s1", "M", 0, 3))
        scene.flip(1)
        scene.wait(10)
    scene.slap(1, 400)
    scene.wait(100)
    assert (scene.board.laid, scene.taking.seat, scene.taking.patterns) == (4, 1, ("sandwich",))


def test_taking_a_pile_drops_the_waiting_flip_and_the_table_rests():
    scene = Scene.playing("4H 2C 7C", "4S 3D")
    scene.lay(2)
    scene.flip(0)
    scene.slap(0, 300)
    scene.slap(1, 310)
    assert scene.taking.seat == 0
    scene.wait(PACE + 100)
    assert scene.board.laid == 2

    scene = Scene.playing("4H 2C 7C", "4S 3D")
    scene.lay(2)
    scene.slap(0, 300)
    scene.slap(1, 310)
    scene.flip(0)
    scene.wait(PACE - 1)
    assert scene.board.laid == 2
    scene.wait(1)
    assert scene.board.laid == 3


def test_a_burn_that_empties_the_hand_drops_that_seats_waiting_flip():
    scene = Scene.playing("4H 2C 7C", "9S", "5D 6D")
    scene.lay()
    scene.flip(1)
    scene.slap(1, 300)
    scene.wait(2 * PACE)
    assert (scene.board.laid, scene.board.turn) == (1, 2)
