from hypothesis import given
from hypothesis import strategies as st

from tournaments.arena import REMATCH_AFTER, Free, Game, pair, standings


def won(winner, loser):
    return Game((winner, loser), winner)


def order(players, *games):
    return [score.player for score in standings(range(1, players + 1), games)]


def test_a_win_is_two_points_and_four_after_two_in_a_row():
    first, second = standings([1, 2], [won(1, 2)] * 4 + [won(2, 1), won(1, 2)])
    assert (first.sheet, first.points) == ([2, 2, 4, 4, 0, 2], 14)
    assert second.sheet == [0, 0, 0, 0, 2, 0]


def test_a_game_that_neither_came_to_ends_both_streaks():
    first, _ = standings([1, 2], [won(1, 2), won(1, 2), Game((1, 2), None), won(1, 2)])
    assert first.sheet == [2, 2, 0, 2]


def test_a_tie_goes_to_more_wins():
    four_wins = [won(2, 4), won(2, 4), won(4, 2), won(2, 4), won(2, 4)]
    assert order(4, *[won(1, 3)] * 3, *four_wins)[:2] == [2, 1]


def test_then_to_whoever_beat_stronger_opponents():
    assert order(5, won(1, 3), won(4, 5), won(2, 4))[0] == 2


def test_then_to_more_games_and_then_to_whoever_joined_first():
    assert order(4, won(4, 3)) == [4, 3, 1, 2]


def test_neighbours_in_the_standings_meet():
    assert pair([Free(n) for n in (3, 1, 4, 2)], are_others_playing=False) == ([(3, 1), (4, 2)], None)


def test_two_who_have_just_met_wait_a_while_for_somebody_else():
    def pairs(waited, are_others_playing):
        return pair([Free(1, waited, 2), Free(2, waited, 1)], are_others_playing=are_others_playing).pairs

    assert pairs(REMATCH_AFTER - 1, are_others_playing=True) == []
    assert pairs(REMATCH_AFTER, are_others_playing=True) == [(1, 2)]
    assert pairs(0, are_others_playing=False) == [(1, 2)]


@given(
    st.integers(3, 21).flatmap(lambda size: st.lists(st.permutations(range(size)), min_size=2, max_size=8))
)
def test_round_after_round_nobody_waits_twice_running_or_meets_their_last_opponent(rounds):
    last, left_over, waits = {}, None, dict.fromkeys(rounds[0], 0)
    for table in rounds:
        free = [Free(each, 0, last.get(each), each == left_over, waits[each]) for each in table]
        pairs, odd_one = pair(free, are_others_playing=False)
        placed = [each for both in pairs for each in both] + ([] if odd_one is None else [odd_one])
        assert sorted(placed) == sorted(table)
        assert odd_one is None or odd_one != left_over
        for one, two in pairs:
            assert len(table) == 3 or (last.get(one) != two and last.get(two) != one)
            last[one], last[two] = two, one
        if (left_over := odd_one) is not None:
            waits[odd_one] += 1
    assert max(waits.values()) - min(waits.values()) <= 1
