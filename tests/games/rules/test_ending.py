"""When a game ends, with which places."""

from games.rules.house import MAX_LIMIT
from tests.games.rules.positions import hands, play, start


def test_the_last_holder_wins_only_once_the_pile_is_taken():
    game = play(start("6C", "JD 2D", first=1), "flip, flip")
    assert game.places is None
    game = game.collect()
    assert (game.places, game.turn, game.due) == ((1, 0), None, None)


def test_no_move_changes_a_finished_game():
    game = play(start("JC", "2D"), "flip, flip, collect")
    assert play(game, "flip, collect, slap 1, penalise 1, leave 0") is game


def test_the_limit_waits_for_the_pile():
    game = play(start("2C JC", "3D 4D 5D 6D 7D 8D 9D", limit=2), "flip, flip, flip, flip")
    assert game.places is None
    assert game.collect().places == (1, 0)


def test_the_limit_is_reached_by_exactly_that_many_flips():
    moves = "flip, flip, collect"
    assert play(start("JC", "3D 4D", limit=2), moves).places == (0, 1)
    assert play(start("JC", "3D 4D", limit=3), moves).places is None


def test_a_deal_that_repeats_ends_at_the_highest_limit():
    game = start("JC 2C 3C", "4D JD 5D", patterns=())
    while game.places is None:
        game = game.flip().collect()
    assert MAX_LIMIT <= game.laid < MAX_LIMIT + 6


def test_among_equals_the_hand_that_changed_last_comes_first():
    game = start("9S", "JC", "2D 3D", "4H 5H", "8S", first=1, limit=1)
    assert play(game, "flip, flip, slap 3, collect").places == (1, 3, 2, 0, 4)


def test_a_seat_that_left_keeps_its_turn_and_its_pile():
    game = play(start("JC", "2D 3D", "4H"), "leave 0, flip, flip, collect")
    assert (hands(game)[0], game.turn) == ("JC 2D", 0)
    assert game.leave(0) is game


def test_the_game_ends_where_it_lies_when_one_seat_stays():
    game = play(start("2C", "3D 4D 5D", "6H 7H"), "flip, leave 1, leave 2")
    assert (game.places, game.pile, game.turn) == ((0, 2, 1), ("2C",), None)


def test_the_game_ends_when_every_holder_has_left():
    game = play(start("2C", "JD", "3H", "4S 5S"), "leave 1, leave 3, flip, flip, flip")
    assert game.places is None
    assert game.collect().places == (2, 0, 3, 1)
