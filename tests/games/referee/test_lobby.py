import pytest

from games.referee import commands, timing
from games.referee.refusal import Refused
from games.referee.table import Table
from games.rules.deal import Deal
from games.rules.house import PARTY
from tests.games.referee.scene import COUNTDOWN, Scene, setup


def waiting(people):
    scene = Scene(Table("CODE", "private", setup(), []))
    for number in range(people):
        sit(scene, number)
    return scene


def sit(scene, number):
    return scene.do(commands.Sit(f"s{number}", str(number), f"Name {number}"))


def start(scene, match="M", socket="s0"):
    scene.do(commands.Start(socket, scene.view.match and scene.view.match.id, match))
    scene.do(commands.Begin(match, Deal(tuple(("2C", "3C") for _ in scene.table.seats), (), 0)))
    scene.wait(COUNTDOWN)


def players(scene):
    return [seat.player for seat in scene.view.room.seats if not seat.presence.gone]


def refusal(scene, command):
    with pytest.raises(Refused) as refused:
        scene.do(command)
    return refused.value.code


def test_the_first_to_sit_is_host_and_sitting_twice_takes_one_seat():
    scene = waiting(2)
    sit(scene, 1)
    assert (scene.view.room.host, players(scene)) == ("0", ["0", "1"])


def test_an_eleventh_seat_is_refused():
    scene = waiting(10)
    assert refusal(scene, commands.Sit("s10", "10", "Late")) == "table_full"
    assert refusal(scene, commands.AddBot("s0", "pip", "Pip", 900)) == "table_full"


@pytest.mark.parametrize(
    "command",
    [
        commands.Configure("s1", setup(PARTY)),
        commands.AddBot("s1", "pip", "Pip", 900),
        commands.Remove("s1", "0"),
        commands.Start("s1", None, "M"),
        commands.Reopen("s1"),
    ],
)
def test_only_the_host_runs_the_waiting_room(command):
    assert refusal(waiting(2), command) == "not_host"


def test_nothing_can_be_changed_at_a_ranked_table():
    scene = Scene.playing("4H", "5H")
    assert refusal(scene, commands.Sit("s2", "2", "Late")) == "ranked_table"
    assert refusal(scene, commands.Configure("s0", setup(PARTY))) == "ranked_table"


def test_everyone_sees_new_rules_with_the_likely_length():
    scene = waiting(6)
    unlimited = scene.view.room.minutes
    (event,) = scene.do(commands.Configure("s0", setup(PARTY)))
    assert (event.room.setup.rules, event.room.minutes) == (PARTY, 5)
    assert unlimited > 45


def test_bots_of_one_level_get_names_of_their_own():
    scene = waiting(1)
    for _ in range(2):
        scene.do(commands.AddBot("s0", "pip", "Pip", 900))
    assert [seat.name for seat in scene.view.room.seats] == ["Name 0", "Pip", "Pip 2"]


def test_someone_who_was_removed_cannot_sit_again():
    scene = waiting(2)
    scene.do(commands.Remove("s0", "1"))
    assert players(scene) == ["0"]
    assert refusal(scene, commands.Sit("s1", "1", "Name 1")) == "removed"


def test_a_game_needs_two():
    assert refusal(waiting(1), commands.Start("s0", None, "M")) == "too_few"


def test_a_host_who_stands_up_is_replaced_at_once():
    scene = waiting(3)
    scene.do(commands.Stand("s0"))
    assert (scene.view.room.host, players(scene)) == ("1", ["1", "2"])


def test_a_host_who_drops_is_replaced_after_a_grace_and_later_loses_the_seat():
    scene = waiting(2)
    scene.do(commands.Disconnect("s0"))
    scene.wait(timing.HOST_GRACE - 1)
    assert scene.view.room.host == "0"
    scene.wait(1)
    assert (scene.view.room.host, players(scene)) == ("1", ["0", "1"])
    scene.wait(timing.SEAT_GRACE)
    assert players(scene) == ["1"]


def test_seats_hold_still_while_a_match_is_dealt_and_are_freed_if_no_worker_deals_it():
    scene = waiting(2)
    scene.do(commands.Start("s0", None, "M"))
    assert scene.do(commands.Start("s0", None, "SECOND CLICK")) == []
    assert refusal(scene, commands.Sit("s2", "2", "Late")) == "not_now"
    scene.wait(timing.START_LIMIT)
    assert [event.cause for event in scene.seen("not_started")] == ["unavailable"]
    assert refusal(scene, commands.Begin("M", Deal((("2C",), ("3C",)), (), 0))) == "not_now"


def test_a_latecomer_sits_down_for_the_next_game():
    scene = waiting(2)
    start(scene)
    sit(scene, 2)
    assert refusal(scene, commands.Flip("s2", "M", 0, 0)) == "not_seated"
    scene.do(commands.Leave("s1", "M"))
    start(scene, "NEXT", socket="s2")
    assert (players(scene), scene.board.counts) == (["0", "2"], (2, 2))


def test_a_rematch_keeps_the_running_score():
    scene = waiting(2)
    for match in ("FIRST", "SECOND"):
        start(scene, match)
        scene.do(commands.Leave("s1", match))
        sit(scene, 1)
    assert [seat.wins for seat in scene.view.room.seats] == [2, 0]
    assert scene.do(commands.Start("s0", "FIRST", "STALE")) == []


def test_the_host_can_go_back_to_the_waiting_room():
    scene = waiting(2)
    start(scene)
    assert refusal(scene, commands.Reopen("s0")) == "not_now"
    scene.do(commands.Leave("s1", "M"))
    scene.do(commands.Reopen("s0"))
    assert (scene.view.state, scene.view.match, len(scene.view.room.seats)) == ("waiting", None, 1)


def test_reactions_are_rate_limited():
    scene = waiting(1)
    scene.do(commands.React("s0", "nice"))
    scene.wait(timing.REACTION_INTERVAL - 1)
    assert refusal(scene, commands.React("s0", "nice")) == "too_fast"
    scene.wait(1)
    assert scene.do(commands.React("s0", "wow"))[0].reaction == "wow"


def test_a_table_with_nobody_at_it_closes_and_its_game_is_void():
    scene = Scene.playing("2C 3C " * 200, "6D 7D " * 200, kind="private")
    for socket in ("s0", "s1"):
        scene.do(commands.Disconnect(socket))
    scene.wait(timing.IDLE_TABLE)
    assert (scene.table.closed, scene.view.match.ending.void) == (True, "abandoned")
