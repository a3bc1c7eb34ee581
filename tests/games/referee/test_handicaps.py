"""Handicaps, and flips that a page makes for its player."""

import random
from statistics import median

import pytest

from games.bots import simulation
from games.bots.decisions import slap_time
from games.bots.levels import Level
from games.referee import commands, timing
from games.referee.handicaps import evened
from games.referee.public import SeatResult
from games.referee.refusal import Refused
from games.rules.house import CLASSIC, SPRINT
from tests.games.referee.scene import PACE, TURN, Scene


def pair_with(*handicaps):
    scene = Scene.playing("4H 9C 2C", "4S KD 3D", kind="private", handicaps=handicaps)
    scene.lay(2)
    return scene


@pytest.mark.parametrize(("slower", "winner"), [(499, 1), (501, 0)])
def test_the_race_waits_for_a_slower_hand_and_goes_by_score_plus_handicap(slower, winner):
    scene = pair_with(200, 0)
    scene.slap(0, 300)
    scene.slap(1, slower)
    assert (scene.taking.seat, sorted(scene.scores())) == (winner, [(0, 300), (1, slower)])


def test_a_handicap_does_not_push_a_slap_out_of_its_window():
    scene = pair_with(500, 0)
    scene.flip()
    scene.slap(0, PACE - 10)
    scene.wait(1000)
    assert (scene.taking.seat, scene.seen("too_slow")) == (0, [])


def finished(*medians):
    scene = Scene.playing(*["2H 3H"] * len(medians), kind="private")
    scene.table.host = "0"
    with pytest.raises(Refused, match="between games"):
        scene.do(commands.SetHandicap("s0", "1", 100))
    scene.do(commands.Void("M", "admin"))
    scene.do(commands.AddResults("M", tuple(SeatResult(0, 0, each, each) for each in medians)))
    return scene


def handicaps(scene):
    return [seat.handicap for seat in scene.view.room.seats]


def test_the_host_evens_it_up_from_the_last_games_medians():
    scene = finished(300, 520, None, 900)
    with pytest.raises(Refused, match="host"):
        scene.do(commands.EvenUp("s1"))
    scene.do(commands.Reopen("s0"))
    scene.do(commands.EvenUp("s0"))
    assert handicaps(scene) == [timing.MAX_HANDICAP, 380, 0, 0]


def test_one_median_is_too_few_to_even_up():
    with pytest.raises(Refused, match="slapped"):
        finished(300, None).do(commands.EvenUp("s0"))


def test_standing_up_sheds_no_handicap():
    scene = finished(300, 400)
    scene.do(commands.Reopen("s0"))
    scene.do(commands.SetHandicap("s0", "1", 120))
    scene.do(commands.Stand("s1"))
    scene.do(commands.Sit("s1", "1", "Name 1"))
    assert handicaps(scene) == [0, 120]


@pytest.mark.parametrize("rules", [SPRINT, CLASSIC], ids=["sprint", "classic"])
def test_two_who_are_200_ms_apart_are_even_once_evened_up(rules, monkeypatch):
    """Each duel takes its handicaps from the medians of the one before."""
    rng, quick, slow = random.Random(1), Level("quick", 0, 380, 0.1, 0.03), Level("slow", 0, 380, 0.1, 0.03)
    scores = {quick: [], slow: []}

    def noted(level, *args):
        if (at := slap_time(level, *args)) is None:
            return None
        at += 200 * (level is slow)
        scores[level] += [at] * (at <= PACE)
        return at

    monkeypatch.setattr(simulation, "slap_time", noted)
    players = [simulation.Player(quick), simulation.Player(slow)]

    def share(games, *, is_evened):
        wins = 0
        for _ in range(games):
            added = evened([median(each) if each else None for each in scores.values()]) if is_evened else ()
            for each in scores.values():
                each.clear()
            wins += simulation.play(rules, players, PACE, rng, added).places[0]
        return wins / games

    assert share(30, is_evened=False) < 0.1
    assert 0.4 <= share(400, is_evened=True) <= 0.6


def test_a_page_that_flips_for_its_player_does_not_keep_them_present():
    hand = " ".join(["2C 3C 4C"] * 20)
    scene = Scene.playing(hand, " ".join(["5D 6D 7D"] * 20))

    def flip_by_itself(seat):
        scene.do(commands.Flip(f"s{seat}", "M", scene.board.piles, scene.board.laid, auto=True))

    for _ in range(timing.AUTO_FLIPS):
        flip_by_itself(0)
        scene.wait(PACE)
        scene.lay()
    assert scene.board.laid == 2 * timing.AUTO_FLIPS
    for _ in range(timing.MISSED_TURNS):
        flip_by_itself(0)
        scene.wait(TURN)
        scene.lay()
    assert [seat.presence.away for seat in scene.view.room.seats] == [True, False]
    scene.do(commands.Back("s0"))
    assert scene.table.seats[0].auto_flips == 0
