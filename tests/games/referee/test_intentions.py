import pytest

from games.referee.commands import Intend, Leave, Plan
from tests.games.referee.scene import PACE, TURN, Scene


def against_a_bot(second_card="4S"):
    scene = Scene.playing("4H 2C 7C", f"{second_card} 3D 9D", bots=[1], lags=[100])
    scene.lay()
    scene.do(Intend("M", 0, 1, (Plan(1, "flip", 900),)))
    scene.wait(900)
    return scene


def test_a_bot_flips_when_it_meant_to():
    scene = against_a_bot()
    assert scene.laid_at(2) - scene.laid_at(1) == 900


def test_a_bot_runs_in_the_same_race_as_people():
    scene = against_a_bot()
    scene.do(Intend("M", 0, 2, (Plan(1, "slap", 412),)))
    scene.slap(0, 400)
    assert scene.scores() == [(0, 400), (1, 412)]


def test_a_late_intention_is_scored_at_its_arrival():
    scene = against_a_bot()
    scene.wait(600)
    scene.do(Intend("M", 0, 2, (Plan(1, "slap", 412),)))
    scene.wait(200)
    assert scene.scores() == [(1, 600)]


def test_an_intention_for_a_card_that_is_gone_or_another_match_is_dropped():
    scene = against_a_bot()
    before = scene.table
    assert before.match.awaits_bots
    scene.do(Intend("M", 0, 1, (Plan(1, "slap", 0),)))
    scene.do(Intend("EARLIER", 0, 2, (Plan(1, "slap", 0),)))
    assert scene.table == before


def test_a_pending_slap_never_lands_on_a_later_card():
    scene = against_a_bot("2S")
    scene.do(Intend("M", 0, 2, (Plan(1, "slap", PACE + 400),)))
    scene.lay()
    scene.wait(600)
    assert scene.board.pile == ("4H", "2S", "2C")
    assert (scene.taking, scene.board.burned) == (None, 0)


def test_a_task_that_runs_twice_slaps_once():
    scene = against_a_bot()
    for after in (500, 300):
        scene.do(Intend("M", 0, 2, (Plan(1, "slap", after),)))
    scene.wait(700)
    assert scene.scores() == [(1, 500)]


def test_nobody_can_intend_for_a_person():
    scene = against_a_bot()
    scene.do(Intend("M", 0, 2, (Plan(0, "slap", 100),)))
    scene.wait(700)
    assert scene.taking is None


def test_a_bot_whose_task_was_lost_is_flipped_for():
    scene = Scene.playing("4H 2C", "9S 3D", bots=[1])
    scene.lay()
    scene.wait(TURN)
    assert scene.board.laid == 2


@pytest.mark.parametrize(("unanswered", "failed"), [(0, False), (2, False), (3, True)])
def test_a_match_says_so_when_over_five_percent_of_the_bots_tasks_went_unanswered(unanswered, failed):
    scene = Scene.playing("2C 3C 4C " * 9, "6D 7D 8D " * 9, bots=[1])
    for card in range(1, 41):
        scene.lay() if card % 2 else scene.wait(TURN)
        if card > unanswered:
            scene.do(Intend("M", 0, card, ()))
    scene.do(Leave("s0", "M"))
    assert (scene.table.match.bots_asked, scene.view.match.ending.bots_failed) == (40, failed)


def test_an_answer_that_a_quick_slap_overtook_is_still_an_answer():
    scene = against_a_bot()
    scene.slap(0, 0)
    scene.wait(50)
    assert scene.board.piles == 1
    scene.do(Intend("M", 0, 2, (Plan(1, "slap", 400),)))
    assert (scene.table.match.awaits_bots, scene.table.match.intentions) == (False, ())
