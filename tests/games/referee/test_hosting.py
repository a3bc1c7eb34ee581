"""What a private table remembers of people, who runs it, and how its games are stopped."""

import pytest

from games.referee import commands, seating, timing
from games.referee.public import Ending
from games.referee.table import FormerPlayer
from tests.games.referee.scene import Scene
from tests.games.referee.test_lobby import players, refusal, sit, start, waiting
from tests.games.referee.test_phases import LONG


def wins(scene):
    return {seat.player: seat.wins for seat in scene.view.room.seats}


def won_by_1(people=2):
    scene = waiting(people)
    start(scene)
    for loser in (0, *range(2, people)):
        scene.do(commands.Leave(f"s{loser}", "M"))
    for number in range(people):
        sit(scene, number)
    return scene


@pytest.mark.parametrize("going", [commands.Stand("s1"), commands.Disconnect("s1")])
def test_a_score_outlasts_the_seat(going):
    scene = won_by_1()
    scene.do(going)
    scene.wait(timing.SEAT_GRACE)
    scene.do(commands.Reopen("s0"))
    assert wins(scene) == {"0": 0}
    sit(scene, 1)
    assert wins(scene) == {"0": 0, "1": 1}


def test_a_crowd_passing_through_pushes_out_no_score_and_does_not_grow_the_table():
    scene = won_by_1()
    scene.do(commands.Reopen("s0"))
    scene.do(commands.Stand("s1"))
    for number in range(2, 2 * seating.FORMER_PLAYERS):
        sit(scene, number)
        scene.do(commands.Stand(f"s{number}"))
    assert len(scene.table.former) == seating.FORMER_PLAYERS
    assert FormerPlayer("1", 1) in scene.table.former


def test_a_rematch_is_for_those_who_are_there():
    scene = won_by_1(3)
    scene.do(commands.Disconnect("s1"))
    start(scene, "NEXT")
    assert (players(scene), len(scene.board.counts)) == (["0", "2"], 2)
    sit(scene, 1)
    assert wins(scene)["1"] == 1


def test_a_rematch_with_nobody_is_refused_and_costs_nobody_their_seat():
    scene = won_by_1()
    scene.do(commands.Disconnect("s1"))
    assert refusal(scene, commands.Start("s0", "M", "NEXT")) == "too_few"
    assert players(scene) == ["0", "1"]


@pytest.mark.parametrize("absence", [timing.HOST_GRACE, timing.SEAT_GRACE])
def test_the_creator_is_host_again_on_returning(absence):
    scene = waiting(2)
    scene.do(commands.Disconnect("s0"))
    scene.wait(absence)
    assert (scene.view.room.host, scene.view.room.owner) == ("1", "0")
    scene.connect(0)
    sit(scene, 0)
    assert scene.view.room.host == "0"


def test_a_stand_in_can_neither_keep_the_creator_out_nor_give_the_table_away():
    scene = waiting(3)
    scene.do(commands.Disconnect("s0"))
    scene.wait(timing.HOST_GRACE)
    for command in (commands.Remove("s1", "0"), commands.Lock("s1", True), commands.HandOver("s1", "2")):
        scene.do(command)
    assert scene.view.room.host == "2"
    sit(scene, 0)
    assert scene.view.room.host == "0"


def test_a_table_that_was_handed_over_stays_with_its_new_host():
    scene = waiting(2)
    scene.do(commands.HandOver("s0", "1"))
    assert scene.do(commands.HandOver("s0", "1")) == []
    scene.connect(0)
    assert (scene.view.room.host, scene.view.room.owner) == ("1", "1")
    assert refusal(scene, commands.HandOver("s0", "0")) == "not_host"


@pytest.mark.parametrize("player", ["bot-1", "1", "stranger"])
def test_only_a_person_who_is_there_can_be_made_host(player):
    scene = waiting(2)
    scene.do(commands.AddBot("s0", "pip", "Pip", 900))
    scene.do(commands.Disconnect("s1"))
    assert refusal(scene, commands.HandOver("s0", player)) == "not_here"


def test_a_lock_keeps_out_only_those_who_never_had_a_seat():
    scene = waiting(3)
    scene.do(commands.Lock("s0", True))
    scene.do(commands.Stand("s1"))
    scene.do(commands.Remove("s0", "2"))
    assert (scene.view.room.may_return, scene.view.room.removed) == (("1",), ("2",))
    assert refusal(scene, commands.Sit("s3", "3", "Late")) == "locked"
    sit(scene, 1)
    scene.do(commands.Lock("s0", False))
    sit(scene, 3)
    assert players(scene) == ["0", "1", "3"]


def test_someone_who_leaves_a_game_at_a_locked_table_is_shown_that_they_may_return():
    scene = waiting(3)
    start(scene)
    scene.do(commands.Lock("s0", True))
    scene.do(commands.Leave("s1", "M"))
    assert scene.seen("room")[-1].room.may_return == ("1",)


def test_the_host_calls_a_game_off_and_nobody_wins_it():
    scene = waiting(2)
    start(scene)
    assert refusal(scene, commands.CallOff("s1", "M")) == "not_host"
    assert scene.do(commands.CallOff("s0", "EARLIER")) == []
    scene.do(commands.CallOff("s0", "M"))
    assert scene.view.match.ending == Ending(void="abandoned", called_off=True)
    assert (wins(scene), players(scene)) == ({"0": 0, "1": 0}, ["0", "1"])


def test_a_game_that_has_just_been_won_cannot_be_called_off():
    scene = Scene.playing("4H", "4S", kind="private")
    scene.lay(2)
    scene.slap(1, 300)
    scene.wait(100)
    assert scene.do(commands.CallOff("s0", "M")) == []
    scene.wait(timing.LATE_SLAPS)
    assert scene.view.match.ending.places == (1, 0)


def test_a_ranked_game_cannot_be_called_off():
    assert refusal(Scene.playing("4H", "5H"), commands.CallOff("s0", "M")) == "ranked_table"


@pytest.mark.parametrize(("kind", "ending"), [("private", Ending(void="abandoned")), ("ranked", None)])
def test_bots_play_on_without_people_only_for_a_rating(kind, ending):
    scene = Scene.playing(*LONG, *LONG[:2], kind=kind, bots=(2, 3, 4))
    scene.do(commands.Leave("s0", "M"))
    assert scene.view.state == "playing"
    scene.do(commands.Leave("s1", "M"))
    assert scene.view.match.ending == ending


def test_leaving_with_no_cards_does_not_take_a_bots_win_away():
    scene = Scene.playing("4H", "9S JD 2C", kind="private", bots=(1,))
    scene.lay()
    scene.do(commands.Leave("s0", "M"))
    scene.wait(60_000)
    assert scene.view.match.ending.places == (1, 0)
