"""Games with a target."""

import pytest

from tests.games.rules.positions import play, start


def test_a_game_without_a_target_counts_nothing():
    assert play(start("4H 9C", "4S KD"), "flip, flip, slap 1").points == ()


def test_a_slap_gains_a_point_and_collecting_does_not():
    game = play(start("4H 2C 3C", "4S JD 5D", target=3), "flip, flip, slap 1")
    assert game.points == (0, 1)
    assert play(game, "flip, flip, collect").points == (0, 1)


@pytest.mark.parametrize(
    ("first", "rules", "move"),
    [("4H 9C", {}, "slap"), ("4H", {}, "slap"), ("4H 9C", {"burn": 0}, "slap"), ("4H 9C", {}, "penalise")],
    ids=["a burn", "a strike", "neither", "a covered card"],
)
def test_every_false_slap_loses_a_point(first, rules, move):
    assert play(start(first, "7S KD", target=3, **rules), f"flip, {move} 0").points == (-1, 0)


def test_an_ignored_slap_costs_nothing():
    assert play(start("4H 9C 2C", "7S KD", target=3), "slap 0, flip, slap 0, slap 0").points == (-1, 0)


def test_reaching_the_target_beats_holding_more_cards():
    game = play(start("4H 2C 3C 5C 6C 7C", "4S", target=1), "flip, flip, slap 1")
    assert (game.places, [len(hand) for hand in game.hands]) == ((1, 0), [5, 2])


def test_the_last_holder_is_first_whatever_the_points():
    game = play(start("JC 2C", "3D", target=5, burn=0), "flip, slap 0, flip, collect")
    assert (game.points, game.places) == ((-1, 0), (0, 1))


def test_at_the_limit_points_come_before_cards():
    game = play(start("JC 2C 4C", "3D 5D", target=5, burn=0, limit=2), "flip, slap 0, flip, collect")
    assert game.places == (1, 0)
