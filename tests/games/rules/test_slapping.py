"""Good slaps, false slaps and what they cost."""

import pytest

from tests.games.rules.positions import burned, hands, play, start


def test_a_good_slap_wins_the_burned_cards_then_the_pile():
    game = play(start("7C 2C 3C", "7D 4D 5D"), "flip, slap 0, flip, slap 1")
    assert hands(game) == ["3C", "4D 5D 2C 7C 7D"]
    assert (game.turn, game.pile, game.burned) == (1, (), ())


def test_a_slap_beats_collection():
    game = play(start("QC 2C", "6D 6H 9D"), "flip, flip, flip")
    assert game.due == 0
    game = game.slap(1)
    assert hands(game) == ["2C", "9D QC 6D 6H"]
    assert (game.due, game.challenger) == (None, None)


def test_a_seat_with_no_cards_slaps_back_in():
    game = play(start("2C", "JD 5D", "3H 5H 9H"), "flip, flip, flip, collect, flip, flip, slap 0")
    assert hands(game)[0] == "5D 5H"


def test_without_slap_in_a_seat_is_out_once_a_pile_leaves_it_empty():
    game = play(start("2C", "JD 5D", "3H 5H 9H", slap_in=False), "flip, flip, flip")
    assert game.may_slap(0)
    game = play(game, "collect, flip, flip")
    assert game.is_out(0)
    assert game.slap(0) is game


@pytest.mark.parametrize(
    ("burn", "kept", "lost"), [(0, "3D 4D 5D", ""), (2, "5D", "3D 4D"), (5, "", "3D 4D 5D")]
)
def test_a_false_slap_burns_from_the_top_but_is_no_strike(burn, kept, lost):
    game = play(start("8C 2C", "3D 4D 5D", burn=burn), "flip, slap 1")
    assert (hands(game)[1], burned(game), game.strikes) == (kept, lost, (0, 0))


def test_a_burned_card_forms_no_pattern_and_uses_no_chance():
    game = play(start("KC 2C", "KD 4D"), "flip, slap 1")
    assert (game.patterns(), game.turn, game.challenger, game.chances) == ((), 1, 0, 3)


def test_burning_the_last_card_passes_the_turn_with_its_chances():
    game = play(start("AC 2C", "3D 4D", "6H"), "flip, flip, slap 1")
    assert (game.turn, game.chances) == (2, 3)


def test_a_false_slap_bars_the_seat_until_the_next_flip():
    game = play(start("8C 2C", "3D 4D 5D"), "flip, slap 1")
    assert not game.may_slap(1)
    assert game.slap(1) is game
    assert game.may_slap(0)
    assert game.flip().may_slap(1)


def test_three_strikes_put_a_seat_out_of_play():
    game = play(start("2C", "3D 5D 7D", "4H 6H 6S"), "flip, slap 0, flip, slap 0")
    assert not game.is_out(0)
    game = play(game, "flip, slap 0, flip, flip, flip, flip")
    assert game.strikes == (3, 0, 0)
    assert game.is_out(0)
    assert game.slap(0) is game


def test_collecting_brings_back_a_challenger_that_struck_out():
    game = play(start("QC", "3D 5D 7D"), "flip, slap 0, flip, slap 0, flip, slap 0")
    assert game.is_out(0)
    assert game.collect().strikes == (0, 0)


def test_without_win_back_burned_cards_wait_for_another_seat():
    game = start("JC 2C JS", "3D 4D JD 6D", win_back=False)
    game = play(game, "flip, slap 0, slap 1, flip, collect")
    assert (hands(game)[0], burned(game)) == ("JS 3D JC 4D", "2C")
    game = play(game, "flip, flip, slap 1")
    assert (hands(game)[1], burned(game)) == ("6D 2C JS JD", "")


def test_the_last_holder_wins_back_its_burned_cards_anyway():
    game = play(start("JC 2C 9C", "3D", win_back=False), "flip, slap 0, flip, collect")
    assert (hands(game), burned(game)) == (["9C 2C JC 3D", ""], "")


@pytest.mark.parametrize("move", ["slap 1", "penalise 1"])
@pytest.mark.parametrize(
    "game",
    [
        start("2C", "3D"),
        start("2C", "3D", patterns=()).flip(),
        start("2C", "3D", "4H").flip().leave(1),
        start("2C", "3D").flip().leave(0),
    ],
    ids=["empty pile", "no pattern on", "out of play", "game over"],
)
def test_an_ignored_slap_costs_nothing(game, move):
    assert not game.may_slap(1)
    assert play(game, move) is game


def test_a_late_penalty_leaves_the_seat_free_to_slap_the_new_card():
    game = play(start("7C 2C 3C", "7D 4D"), "flip, flip, penalise 0")
    assert burned(game) == "2C"
    assert game.slap(0).piles == 1


def test_a_late_penalty_is_paid_by_a_seat_that_is_barred():
    game = play(start("7C 2C 3C", "8D 4D"), "flip, slap 0, penalise 0, penalise 0")
    assert (burned(game), game.strikes) == ("2C 3C", (1, 0))
    assert not game.may_slap(0)


def test_a_late_penalty_of_no_cards_returns_the_same_game():
    game = start("7C 2C", "8D", burn=0).flip()
    assert game.penalise(0) is game
