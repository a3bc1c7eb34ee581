import pytest
from msgspec.structs import replace

from games.referee import commands
from games.rules.house import CLASSIC
from tests.games.referee.scene import PACE, Scene

LAGS = [0, 10, 100, 250]


def a_pair_is_down(*lags, **options):
    scene = Scene.playing("4H 2C 7C 8C", "4S 3D 9D 6D", *["TH 5H"] * (len(lags) - 2), lags=lags, **options)
    scene.lay(2)
    return scene


def test_the_faster_hand_wins_though_it_arrives_second():
    scene = a_pair_is_down(1, 250)
    assert scene.slap(0, 310) == []
    scene.slap(1, 300)
    assert (scene.taking.seat, scene.taking.patterns) == (1, ("pair",))
    assert scene.scores() == [(1, 300), (0, 310)]
    assert scene.board.counts == (3, 5)


@pytest.mark.parametrize(("lots", "winner"), [((1, 2), 0), ((2, 1), 1)])
def test_an_exact_tie_goes_by_the_lot(lots, winner):
    scene = a_pair_is_down(5, 5)
    scene.slap(0, 300, lot=lots[0])
    scene.slap(1, 300, lot=lots[1])
    assert (scene.taking.seat, scene.board.burned) == (winner, 0)


def test_a_race_closes_on_time_when_a_player_never_answers():
    scene = a_pair_is_down(1, 100)
    scene.slap(0, 300)
    scene.wait(1000)
    assert scene.seen("taken")[0].at == scene.laid_at(2) + 300 + 125 + 10


def test_a_race_does_not_wait_for_a_seat_that_is_disconnected():
    scene = a_pair_is_down(1, 250)
    scene.do(commands.Disconnect("s1"))
    scene.slap(0, 300)
    assert scene.taking.seat == 0


def test_a_race_waits_only_for_those_who_have_not_slapped():
    scene = a_pair_is_down(1, 200, 20)
    scene.slap(1, 300)
    scene.wait(0)
    assert scene.seen("taken")[0].at == scene.laid_at(2) + 500


def test_a_beaten_slap_joins_the_verdict_for_a_second_and_is_free():
    scene = a_pair_is_down(1, 1, 1)
    scene.slap(0, 300)
    scene.slap(1, 1335)
    scene.slap(2, 1336)
    assert scene.scores() == [(0, 300), (1, 1335)]
    assert [event.slap.seat for event in scene.seen("late_slap")] == [1]
    assert [(event.slap.seat, event.cause) for event in scene.seen("too_slow")] == [(2, "gone")]
    assert (scene.board.counts, scene.board.burned) == ((5, 3, 2), 0)


def test_the_last_race_of_a_game_gets_its_late_slap_too():
    scene = Scene.playing("4H 2C", "4S", rules=replace(CLASSIC, slap_in=False))
    scene.lay(2)
    scene.slap(0, 300)
    scene.slap(1, 600)
    scene.wait(1000)
    assert (scene.view.state, scene.scores()) == ("over", [(0, 300), (1, 600)])


@pytest.mark.parametrize("lag", LAGS)
def test_a_good_slap_at_the_end_of_the_window_wins_at_any_lag(lag):
    scene = a_pair_is_down(1, lag)
    scene.flip(0)
    scene.slap(1, PACE)
    scene.wait(50)
    assert (scene.taking.seat, scene.board.laid) == (1, 2)


@pytest.mark.parametrize("lag", LAGS)
@pytest.mark.parametrize("second_card", ["4S", "9S"])
def test_a_slap_after_the_window_is_too_slow_and_free_at_any_lag(lag, second_card):
    scene = Scene.playing("4H 2C 7C", f"{second_card} 3D", lags=(1, lag))
    scene.lay(2)
    scene.flip(0)
    scene.slap(1, PACE + 1, card=2)
    assert [event.cause for event in scene.seen("too_slow")] == ["window"]
    assert (scene.taking, scene.board.burned) == (None, 0)


def test_the_window_stays_open_until_the_next_flip():
    scene = a_pair_is_down(1, 1)
    scene.slap(1, 4000)
    scene.wait(50)
    assert scene.scores() == [(1, 4000)]


@pytest.mark.parametrize("lag", LAGS)
def test_a_false_slap_in_transit_while_the_next_card_is_laid_costs_the_same_at_any_lag(lag):
    scene = Scene.playing("4H 9C 7C", "9S 3D 5D", lags=(1, lag))
    scene.lay(2)
    scene.flip(0)
    scene.slap(1, PACE - 5, card=2)
    (false,) = scene.seen("false_slap")
    assert (false.burned, false.covered, scene.board.counts[1]) == (1, lag > 5, 1)
    scene.wait(10)
    scene.slap(1, 400, card=3)
    scene.wait(50)
    assert (scene.taking.seat, scene.taking.burned) == (1, 1)


@pytest.mark.parametrize("lag", LAGS)
def test_a_slap_in_transit_beats_collection_at_any_lag(lag):
    scene = Scene.playing("9H JH 2C", "5S 5D 3D", lags=(1, lag))
    scene.lay(4)
    scene.slap(1, PACE)
    scene.wait(50)
    assert (scene.taking.seat, scene.taking.cause) == (1, "slap")


@pytest.mark.parametrize("lag", LAGS)
def test_a_false_slap_in_transit_is_paid_before_collection_at_any_lag(lag):
    scene = Scene.playing("JH 2C", "9S 3D 5D", lags=(1, lag))
    scene.lay(2)
    scene.slap(1, PACE)
    scene.wait(50)
    assert (scene.taking.cause, scene.taking.burned, scene.board.counts) == ("challenge", 1, (4, 1))


def test_a_false_slap_burns_at_once_and_bars_nobody_from_the_next_pattern():
    scene = Scene.playing("4H 2C 7C", "9S 4S 3D")
    scene.lay()
    (false,) = scene.slap(1, 300)
    assert (false.board.burned, false.board.counts, false.strike) == (1, (2, 2), False)
    scene.lay()
    scene.slap(1, 300)
    scene.slap(0, 320)
    assert scene.scores() == [(1, 300), (0, 320)]


def test_a_false_slap_with_no_cards_is_a_strike():
    scene = Scene.playing("4H", "9S 3D", "5H 6H")
    scene.lay()
    (false,) = scene.slap(0, 300)
    assert (false.strike, false.burned, false.board.strikes) == (True, 0, (1, 0, 0))


def test_a_second_press_on_one_card_is_free():
    scene = Scene.playing("4H 2C 7C", "9S 4S 3D")
    scene.lay()
    scene.slap(1, 300)
    before = scene.table
    scene.slap(1, 350)
    assert scene.table == before


@pytest.mark.parametrize("third_card", ["2C", "4C"])
def test_a_quick_slap_after_a_missed_pattern_neither_wins_nor_costs(third_card):
    scene = Scene.playing(f"4H {third_card} 7C", "4S 3D")
    scene.lay(3)
    scene.slap(1, 249)
    scene.wait(200)
    scene.slap(1, 249)  # the same frame again, which scores over 250 by now
    scene.wait(100)
    assert [event.cause for event in scene.seen("too_slow")] == ["missed_pattern"]
    assert (scene.taking, scene.board.burned) == (None, 0)


def test_a_slap_that_spilled_over_leaves_the_new_pattern_open_to_that_seat():
    scene = Scene.playing("4H 4C 7C", "4S 3D")
    scene.lay(3)
    scene.slap(1, 100)
    scene.slap(1, 500)
    scene.wait(50)
    assert scene.scores() == [(1, 500)]


def test_a_false_slap_of_250_ms_after_a_missed_pattern_is_paid_for():
    scene = Scene.playing("4H 2C 7C", "4S 3D")
    scene.lay(3)
    scene.slap(1, 250)
    assert scene.board.burned == 1


def test_an_old_card_from_a_burst_cannot_score_as_a_quick_slap():
    scene = Scene.playing("4H 2C 7C 8C", "4S 3D 9D 6D", lags=(1, 250))
    scene.lay(5)
    scene.slap(1, 0, card=2, claim=50)
    (slow,) = scene.seen("too_slow")
    assert slow.slap.score > PACE
    scene.lay(2)
    assert scene.slap(0, 0, card=2, claim=50) == []
    assert (scene.taking, scene.board.burned) == (None, 0)


def test_a_client_that_claims_nothing_gains_only_the_slack():
    scene = a_pair_is_down(1, 200)
    scene.slap(0, 300)
    scene.slap(1, 326, claim=0)
    assert scene.scores() == [(0, 300), (1, 301)]


def test_a_slap_that_is_here_before_a_late_timer_is_in_the_race():
    scene = a_pair_is_down(1, 100)
    scene.slap(0, 300)
    scene.now += 500
    scene.do(commands.Slap("s1", "M", commands.Press(2, 290, 390, 100, 0)))
    assert scene.scores() == [(1, 290), (0, 300)]


def test_a_seat_that_leaves_drops_out_of_the_race():
    scene = a_pair_is_down(1, 1, 200)
    scene.slap(0, 300)
    scene.slap(1, 310)
    scene.do(commands.Leave("s0", "M"))
    scene.wait(500)
    assert scene.scores() == [(1, 310)]
