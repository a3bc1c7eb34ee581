import pytest

from games.referee import commands, timing
from games.referee.public import Ending
from games.referee.refusal import Refused
from games.referee.table import Seat, Starting, Table
from games.rules.deal import Deal
from tests.games.referee.scene import COUNTDOWN, PACE, TURN, Scene
from tests.games.referee.scene import setup as table_setup

LONG = ["2C 3C 4C 5C 6C 7C 8C 9C " * 12, "6D 7D 8D 9D 2D 3D 4D 5D " * 12, "TH " * 90]


def test_the_countdown_starts_once_everyone_has_arrived():
    scene = Scene.dealt("4H 2C", "9S 3D")
    scene.connect(0)
    scene.wait(5000)
    assert scene.view.match.countdown is None
    scene.connect(1)
    assert scene.view.match.countdown.ends == scene.now + COUNTDOWN
    scene.flip(0)
    scene.wait(COUNTDOWN - 1)
    assert scene.view.state == "waiting"
    scene.wait(1)
    assert (scene.view.state, scene.board.laid) == ("playing", 0)


def test_a_match_is_called_off_when_someone_does_not_show_up():
    scene = Scene.dealt("4H 2C", "9S 3D")
    scene.connect(0)
    scene.wait(timing.NO_SHOW)
    assert scene.view.match.ending == Ending(void="no_show", absent=(1,))


def test_a_player_whom_the_site_holds_up_gets_the_whole_time_again():
    scene = Scene.dealt("4H 2C", "9S 3D")
    scene.connect(0)
    scene.wait(timing.NO_SHOW - 1)
    scene.do(commands.Delayed())
    scene.wait(timing.NO_SHOW - 1)
    assert scene.view.match.ending is None
    scene.wait(1)
    assert scene.view.match.ending == Ending(void="no_show", absent=(1,))


def test_a_page_that_is_held_up_changes_nothing_in_a_game_that_has_begun():
    scene = Scene.playing("4H 2C", "9S 3D")
    before = scene.table
    assert (scene.do(commands.Delayed()), scene.table) == ([], before)


def test_dealing_twice_deals_once():
    scene = Scene.playing("4H 2C", "9S 3D")
    scene.lay()
    assert scene.do(commands.Begin("M", Deal((("2C",), ("3C",)), (), 0))) == []


def test_leaving_a_duel_ends_it_with_the_leaver_last():
    scene = Scene.playing("4H 2C 5C", "9S")
    scene.do(commands.Leave("s0", "M"))
    assert (scene.view.state, scene.view.match.ending.places) == ("over", (1, 0))
    assert [seat.wins for seat in scene.view.room.seats] == [0, 1]
    assert scene.do(commands.Leave("s0", "M")) == []


def test_a_seat_that_left_is_flipped_for_at_the_pace():
    scene = Scene.playing(*LONG)
    scene.lay()
    scene.do(commands.Leave("s1", "M"))
    scene.wait(PACE)
    assert (scene.board.laid, scene.board.left, scene.view.state) == (2, (1,), "playing")


@pytest.mark.parametrize("going", [commands.Leave("s0", "M"), commands.Withdraw("0")])
def test_a_player_with_no_cards_can_go_without_leaving(going):
    scene = Scene.playing("4H", *LONG[:2])
    scene.lay()
    scene.do(going)
    assert (scene.board.left, scene.table.is_playing("0"), scene.table.is_playing("1")) == ((), False, True)


def test_a_player_with_cards_cannot_withdraw():
    scene = Scene.playing(*LONG)
    assert scene.do(commands.Withdraw("0")) == []


def miss_turns(scene, count):
    for _ in range(count):
        scene.wait(TURN)
        scene.lay()


def test_after_three_missed_turns_a_player_is_flipped_for_until_they_act():
    scene = Scene.playing(*LONG[:2])
    miss_turns(scene, 2)
    assert not scene.view.room.seats[0].presence.away
    miss_turns(scene, 1)
    assert scene.view.room.seats[0].presence.away
    scene.wait(PACE)
    assert scene.board.laid == 7
    scene.do(commands.Back("s0"))
    scene.lay()
    scene.wait(TURN - 1)
    assert (scene.board.laid, scene.view.room.seats[0].presence.away) == (8, False)


@pytest.mark.parametrize(("kind", "left"), [("ranked", (0,)), ("private", ())])
def test_a_minute_away_is_leaving_only_in_a_ranked_game(kind, left):
    scene = Scene.playing(*LONG[:2], kind=kind)
    miss_turns(scene, 3)
    for _ in range(timing.AWAY_LIMIT // (2 * PACE) + 1):
        scene.wait(PACE)
        if scene.view.state == "playing":
            scene.lay()
    assert scene.board.left == left


def test_having_no_cards_is_not_being_away():
    scene = Scene.playing("2C 3C 4C", *LONG[1:])
    for _ in range(3):
        scene.wait(TURN)
        scene.lay(2)
    assert (scene.board.counts[0], scene.view.room.seats[0].presence.away) == (0, False)


def test_a_new_socket_takes_the_seat_and_the_old_one_is_refused():
    scene = Scene.playing("4H 2C", "9S 3D")
    scene.connect(0, "second tab")
    with pytest.raises(Refused, match="no seat"):
        scene.flip(0)
    scene.do(commands.Disconnect("s0"))
    assert scene.view.room.seats[0].presence.connected


def test_a_round_trip_is_rewritten_only_when_it_moves_by_ten():
    scene = Scene.playing("4H 2C", "9S 3D", lags=[100])
    assert scene.do(commands.Measure("s0", 109)) == []
    assert scene.do(commands.Measure("s0", 90))[0].presence.round_trip == 90
    assert not scene.do(commands.Measure("s0", 300))[0].presence.lagging
    assert scene.do(commands.Measure("s0", 400))[0].presence.lagging


def test_after_an_outage_saved_slaps_are_judged_and_play_resumes_with_a_countdown():
    scene = Scene.playing("4H 2C", "4S 3D", lags=(1, 200))
    scene.lay(2)
    scene.slap(0, 300)
    scene.now += 30_000
    scene.do(commands.Tick())
    assert (scene.taking.seat, scene.view.match.countdown.cause) == (0, "outage")
    assert (scene.view.state, scene.board.turn_ends) == ("playing", None)
    scene.wait(COUNTDOWN)
    assert scene.board.turn_ends == scene.now + TURN


def test_an_outage_makes_nobody_miss_a_turn_leave_or_pay_for_a_slap():
    scene = Scene.playing(*LONG[:2])
    miss_turns(scene, 3)
    scene.now += 10 * timing.AWAY_LIMIT
    scene.slap(1, 300)
    assert (scene.board.laid, scene.board.left, scene.board.burned) == (6, (), 0)


def test_a_pile_that_was_due_before_an_outage_is_collected_after_it():
    scene = Scene.playing("JH 2C", "9S 3D")
    scene.lay(2)
    scene.now += 30_000
    scene.do(commands.Tick())
    scene.wait(COUNTDOWN)
    assert scene.taking.cause == "challenge"


def test_a_void_match_has_no_places_and_no_winner():
    scene = Scene.playing("4H 2C", "9S 3D")
    scene.do(commands.Void("M", "admin", "Maintenance"))
    assert scene.view.match.ending == Ending(None, "admin", "Maintenance")
    assert ([seat.wins for seat in scene.view.room.seats], scene.board.turn) == ([0, 0], None)


def test_an_outage_that_ends_just_before_a_turn_runs_out_still_gives_a_countdown_and_a_whole_turn():
    scene = Scene.playing("4H 2C", "9S 3D")
    scene.now += TURN - 1
    scene.do(commands.Resume())
    scene.wait(100)
    assert scene.do(commands.Resume()) == []
    scene.wait(COUNTDOWN - 100 + TURN - 1)
    assert (len(scene.seen("countdown")), scene.board.laid) == (2, 0)


def test_a_deleted_player_leaves_and_loses_their_name():
    scene = Scene.playing("4H 2C", "9S 3D", "5C 6C")
    scene.do(commands.Erase("1", "Deleted player"))
    assert [seat.name for seat in scene.view.room.seats] == ["Name 0", "Deleted player", "Name 2"]
    assert (scene.board.left, scene.do(commands.Erase("1", "Deleted player"))) == ((1,), [])


def test_a_deal_for_another_number_of_seats_is_refused():
    seats = [Seat("0", "Ada"), Seat("1", "Bo")]
    scene = Scene(Table("CODE", "private", table_setup(), seats, starting=Starting("M", 1_000_000)))
    with pytest.raises(Refused, match="seats have changed"):
        scene.do(commands.Begin("M", Deal((("2C",), ("3C",), ("4C",)), (), 0)))
