"""Turns, challenges and collecting."""

import pytest

from tests.games.rules.positions import hands, play, start


@pytest.mark.parametrize(("direction", "turns"), [("clockwise", [2, 0, 1]), ("counterclockwise", [0, 2, 1])])
def test_plain_cards_pass_the_turn_round_the_table(direction, turns):
    game = start("2C 3C", "4C 5C", "6C 7C", first=1, direction=direction)
    assert [(game := game.flip()).turn for _ in range(3)] == turns


@pytest.mark.parametrize(("face", "chances"), [("AD", 4), ("KD", 3), ("QD", 2), ("JD", 1)])
def test_one_seat_answers_a_face_card_until_its_chances_are_gone(face, chances):
    game = start(f"{face} 9S", "2C ** 4C 5C 6C", "8H").flip()
    for remaining in range(chances, 0, -1):
        assert (game.turn, game.challenger, game.chances) == (1, 0, remaining)
        game = game.flip()
    assert (game.turn, game.due) == (None, 0)


def test_a_face_card_replaces_the_challenge():
    game = play(start("AD 9S", "2C QC 4C", "8H"), "flip, flip, flip")
    assert (game.turn, game.challenger, game.chances) == (2, 1, 2)


def test_a_seat_that_runs_out_hands_its_chances_on():
    game = play(start("KD 9S", "2C", "8H 7H"), "flip, flip")
    assert (game.turn, game.chances) == (2, 2)


def test_a_challenger_never_answers_its_own_challenge():
    game = play(start("AD 9S", "2C"), "flip, flip")
    assert (game.turn, game.due) == (None, 0)


def test_a_challenger_with_no_cards_still_collects():
    game = play(start("JD", "2C 6C"), "flip, flip, collect")
    assert hands(game) == ["JD 2C", "6C"]
    assert (game.turn, game.due, game.challenger, game.chances, game.piles) == (0, None, None, 0, 1)


def test_the_turn_skips_a_seat_with_no_cards():
    assert play(start("2C", "4C 5C", "6C 7C"), "flip, flip, flip").turn == 1


def test_the_pile_is_due_to_the_last_flipper_when_every_hand_is_empty():
    assert play(start("2C", "6D", "9H"), "flip, flip, flip").due == 2


def test_the_only_holder_flips_on_while_another_seat_could_slap():
    assert play(start("2C", "6D 7D 8D"), "flip, flip, flip").turn == 1


def test_the_only_holder_is_due_the_pile_when_no_pattern_is_on():
    assert play(start("2C", "6D 7D 8D", patterns=()), "flip, flip").due == 1


def test_the_only_holder_is_due_the_pile_only_once_the_turn_passes():
    game = play(start("2C", "4H", "6D 7D 8D 9D"), "flip, flip, flip, leave 0")
    game = play(game, "penalise 1, penalise 1, penalise 1")
    assert game.turn == 2
    assert game.flip().due == 2


def test_a_move_out_of_its_time_returns_the_same_game():
    game = start("JD 3S", "2C 6C")
    assert game.collect() is game
    due = play(game, "flip, flip")
    assert due.flip() is due


@pytest.mark.parametrize(
    ("cards", "first", "cause"),
    [
        (["2C"], 0, "not 1"),
        (["2C"] * 11, 0, "not 11"),
        (["2C", ""], 0, "seat 1 is empty"),
        (["2C", "3C"], 2, "no seat 2"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(cards, first, cause):
    with pytest.raises(ValueError, match=cause):
        start(*cards, first=first)
