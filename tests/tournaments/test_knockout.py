from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.knockout import FEWEST, MOST, Result, Slot, bracket, forfeit


def play(size, decide, best_of=1, for_third=False):
    results = defaultdict(list)
    for _ in range(8 * best_of + 1):
        now = bracket(size, results, best_of=best_of, for_third=for_third)
        playing = [tie for tie in now.ties if tie.needs_game]
        seeds = [seed for tie in playing for seed in tie.players]
        assert len(seeds) == len(set(seeds))
        for tie in playing:
            results[tie.slot].append(decide(tie.players))
    return now


def favourite(players):
    return Result(min(players))


def test_the_top_seeds_have_the_byes():
    first, second, _ = bracket(5, {}, best_of=1, for_third=False).rounds
    assert [tie.players for tie in first] == [(1, None), (4, 5), (2, None), (3, None)]
    assert [tie.players for tie in second] == [(1, None), (2, 3)]


def test_those_who_go_out_together_share_a_place_unless_they_play_for_third():
    assert play(6, favourite).places() == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5}
    assert play(6, favourite, for_third=True).places() == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5}
    assert play(3, favourite, for_third=True).places() == {1: 1, 2: 2, 3: 3}


@pytest.mark.parametrize(
    ("results", "wins", "winner"),
    [
        ([Result(4), Result(1)], (1, 1), None),
        ([Result(4), Result(1), Result(4)], (1, 2), 4),
        ([Result(4), Result(1, is_forfeit=True)], (0, 1), 1),
    ],
)
def test_best_of_three_takes_two_wins_or_a_forfeit(results, wins, winner):
    tie = bracket(4, {Slot(0, 0): results}, best_of=3, for_third=False).ties[0]
    assert (tie.wins, tie.winner) == (wins, winner)


def test_whoever_came_goes_on_and_otherwise_the_better_seed():
    assert forfeit((2, 7), {2}).winner == 7
    assert forfeit((7, 2), {2, 7}).winner == 2


@settings(deadline=None, max_examples=60)
@given(
    st.integers(FEWEST, MOST),
    st.sampled_from([1, 3, 5]),
    st.booleans(),
    st.floats(0, 1),
    st.randoms(use_true_random=True),
)
def test_every_knockout_ends_with_one_winner_whoever_fails_to_appear(size, best_of, for_third, away, chance):
    def decide(players):
        absent = {seed for seed in players if chance.random() < away}
        return forfeit(players, absent) if absent else Result(chance.choice(players))

    end = play(size, decide, best_of, for_third)
    assert end.is_over
    assert sorted(end.places()) == list(range(1, size + 1))
    assert sorted(end.places().values())[:3] == [1, 2, 3]
