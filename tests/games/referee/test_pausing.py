import pytest

from games.referee import commands, timing
from games.replays.verifying import verify
from tests.games.referee import chaos
from tests.games.referee.scene import COUNTDOWN, PACE, TURN, Scene
from tests.games.referee.test_lobby import refusal
from tests.games.replays.played import replay_of

PAUSE, UNPAUSE = commands.Pause("s0", "M", True), commands.Pause("s0", "M", False)


def against_a_bot():
    return Scene.playing("4H 2C 7C", "4S 3D 8D", kind="private", bots=(1,))


def plan(scene, move, after):
    scene.do(commands.Intend("M", scene.board.piles, scene.board.laid, (commands.Plan(1, move, after),)))


def with_a_pair_just_laid():
    scene = against_a_bot()
    scene.lay()
    plan(scene, "flip", PACE)
    scene.wait(PACE)
    assert scene.board.pile == ("4H", "4S")
    return scene


def test_nothing_moves_in_a_pause_and_a_countdown_and_a_whole_turn_follow_it():
    scene = against_a_bot()
    scene.wait(TURN - 1)
    scene.do(PAUSE)
    scene.wait(60_000)
    assert (scene.board.laid, scene.board.turn_ends, scene.do(PAUSE)) == (0, None, [])
    scene.do(UNPAUSE)
    assert scene.do(UNPAUSE) == []
    scene.wait(COUNTDOWN)
    assert (scene.view.match.paused_until, scene.board.turn_ends) == (None, scene.now + TURN)


def test_a_bot_lays_no_card_behind_a_pause_and_is_asked_again_after_it():
    scene = against_a_bot()
    scene.lay()
    plan(scene, "flip", 100)
    scene.wait(200)
    scene.do(PAUSE)
    scene.wait(60_000)
    asked = scene.table.match.bots_asked
    scene.do(UNPAUSE)
    scene.wait(COUNTDOWN)
    assert (scene.board.laid, scene.table.match.bots_asked, scene.table.match.bots_missed) == (
        1,
        asked + 1,
        0,
    )


def test_a_pause_does_not_take_a_slap_from_a_bot():
    scene = with_a_pair_just_laid()
    scene.do(PAUSE)
    plan(scene, "slap", PACE + 200)
    scene.wait(2 * PACE)
    assert scene.scores() == [(1, PACE + 200)]
    assert scene.view.match.paused_until


def test_a_slap_on_a_card_from_before_the_pause_is_neither_timed_nor_penalised():
    scene = with_a_pair_just_laid()
    scene.do(PAUSE)
    scene.wait(20_000)
    scene.do(UNPAUSE)
    scene.wait(COUNTDOWN)
    assert (scene.slap(0, 25_000), scene.table.match.race) == ([], ())


def test_a_games_pauses_run_out_together():
    scene = against_a_bot()
    scene.do(PAUSE)
    scene.wait(100_000)
    scene.do(UNPAUSE)
    scene.do(PAUSE)
    scene.wait(timing.PAUSES - 100_000 - COUNTDOWN - 1)
    assert scene.view.match.paused_until == scene.now + 1
    scene.wait(1)
    assert scene.view.match.countdown.cause == "pause"
    assert refusal(scene, PAUSE) == "pauses_spent"


def test_a_pause_outlasts_a_restart():
    scene = against_a_bot()
    scene.do(PAUSE)
    scene.do(commands.Resume())
    scene.wait(60_000)
    assert (scene.board.laid, scene.view.match.countdown) == (0, None)


def test_a_rated_game_cannot_be_paused():
    assert refusal(Scene.playing("4H", "5H", kind="ranked", bots=(1,)), PAUSE) == "no_pause"


def test_among_people_only_the_host_pauses_and_resumes_and_a_stand_in_can_resume():
    scene = Scene.playing("4H 2C", "5H 3C", kind="private")
    assert refusal(scene, commands.Pause("s1", "M", True)) == "no_pause"
    scene.do(PAUSE)
    assert refusal(scene, commands.Pause("s1", "M", False)) == "no_pause"
    scene.do(commands.Disconnect("s0"))
    scene.wait(timing.HOST_GRACE)
    assert scene.view.match.paused_until
    scene.do(commands.Pause("s1", "M", False))
    assert scene.view.match.countdown.cause == "pause"


def test_a_hosts_pause_takes_no_race_from_a_distant_guest():
    scene = Scene.playing("4H 2C", "4S 3C", kind="private", lags=(10, 250))
    scene.lay(2)
    scene.do(PAUSE)
    scene.slap(1, PACE - 20)
    scene.wait(PACE)
    assert scene.scores() == [(1, PACE - 20)]
    assert scene.view.match.paused_until


@pytest.mark.parametrize("seed", range(15))
def test_a_game_full_of_pauses_ends_and_its_replay_holds(seed):
    hands = held = None
    for scene, _ in chaos.play(seed, alone=True):
        match = scene.table.match
        hands = hands or match.game.hands
        assert not (held and match.paused_until) or match.game == held
        held = match.paused_until and match.game
    assert verify(replay_of(scene, hands)).places
