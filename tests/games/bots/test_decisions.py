import random
from itertools import pairwise
from statistics import mean, median, stdev

import pytest

from games.bots.decisions import flip_time, plans, slap_time
from games.bots.habits import Moment
from games.bots.levels import LEVELS
from games.rules.house import CLASSIC
from tests.games.referee.scene import Scene


def slaps(bot, pile, tries=4000, **moment):
    rng, level = random.Random(1), LEVELS[bot]
    drawn = (slap_time(level, pile.split(), CLASSIC.patterns, rng, Moment(**moment)) for _ in range(tries))
    return [at for at in drawn if at is not None]


@pytest.mark.parametrize(("bot", "expected"), [("pip", 800 * 0.8), ("zap", 330 * 0.85)])
def test_reactions_have_the_mean_of_the_bots_speed_and_habit_and_a_slow_tail(bot, expected):
    times = slaps(bot, "4H 4S")
    assert mean(times) == pytest.approx(expected, rel=0.02)
    assert median(times) < 0.97 * mean(times)


def test_a_sandwich_takes_longer_than_a_pair():
    assert mean(slaps("otto", "4H 9C 4S")) > 1.08 * mean(slaps("otto", "4H 4S"))


def test_a_bot_misses_some_patterns_and_falls_only_for_near_misses():
    assert len(slaps("pip", "4H 4S")) / 4000 == pytest.approx(1 - 0.2 * 0.8, abs=0.02)
    assert len(slaps("pip", "KH JS")) / 4000 == pytest.approx(0.05, abs=0.01)
    assert slaps("pip", "2H 9S") == []


@pytest.mark.parametrize(
    ("bot", "quick", "slow"),
    [
        ("moss", {"laid": 200}, {"laid": 0}),
        ("fern", {"laid": 0}, {"laid": 200}),
        ("vex", {"lead": -1}, {"lead": 1}),
        ("zap", {}, {"in_challenge": True}),
    ],
)
def test_a_habit_is_large_enough_to_feel(bot, quick, slow):
    assert mean(slaps(bot, "4H 4S", **slow)) > 1.2 * mean(slaps(bot, "4H 4S", **quick))


def test_one_bot_is_blind_to_sandwiches_and_one_gambles_after_a_queen():
    assert slaps("pip", "4H 9C 4S") == []
    assert len(slaps("wren", "QH 3S")) / 4000 == pytest.approx(0.4, abs=0.03)
    assert slaps("otto", "QH 3S") == []


def test_flips_are_uneven_and_wait_for_the_bots_own_slap():
    rng = random.Random(1)
    assert stdev(flip_time(800, rng) for _ in range(200)) > 100
    assert flip_time(800, rng, slap=9000) == 9000


def test_a_bot_with_no_cards_slaps_back_in():
    scene = Scene.playing("4H", "4S 9C", "2D 3D", bots=[0])
    for _ in range(2):
        scene.table.match.game = scene.table.match.game.flip()
    assert scene.board.counts[0] == 0
    assert [plan.move for plan in plans(scene.view, random.Random(0), new_card=True)] == ["slap"]


def test_each_bot_is_quicker_and_rated_higher_than_the_one_below():
    for lower, upper in pairwise(LEVELS.values()):
        assert (upper.reaction < lower.reaction, upper.rating > lower.rating) == (True, True)
