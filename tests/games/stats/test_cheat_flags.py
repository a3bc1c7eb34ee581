import random

import pytest

from bench.fairness import people
from games.stats.cheat_flags import FEWEST, Sample, flags


def slaps(count, *, mean=400, deviation=60, claim=None, round_trip=20, lag=20):
    rng = random.Random(count)
    for _ in range(count):
        reaction = round(rng.gauss(mean, deviation))
        claimed, elapsed = reaction if claim is None else claim, reaction + lag
        score = max(claimed, elapsed - min(round_trip + 25, 300))
        yield Sample(True, score, claimed, elapsed, round_trip)


FALSE = Sample(False, 100, 100, 120, 20)


@pytest.mark.parametrize(
    ("history", "raised"),
    [
        (slaps(100), []),
        (slaps(100, round_trip=400, lag=400), []),
        (slaps(FEWEST - 1, mean=100, deviation=0), []),
        (slaps(FEWEST, mean=150, deviation=30), ["too_quick"]),
        (slaps(FEWEST, deviation=5), ["too_steady"]),
        (slaps(50, deviation=17), []),
        (slaps(900, deviation=17), ["too_steady"]),
        (slaps(FEWEST, claim=0), ["too_quick", "too_steady", "underclaims"]),
        (slaps(FEWEST, mean=700, claim=0, round_trip=2000), ["too_quick", "too_steady"]),
        (slaps(FEWEST, lag=120), ["underclaims"]),
    ],
)
def test_what_is_flagged(history, raised):
    assert flags(list(history)) == raised


def test_a_guesser_is_quick_but_pays_for_it_in_false_slaps():
    history = [each for good in slaps(40, mean=120, deviation=40) for each in (good, FALSE, FALSE)]
    assert flags(history) == []


def test_a_long_honest_past_hides_nothing():
    assert flags([*slaps(50, deviation=3), *slaps(900), *[FALSE] * 50]) == ["too_steady"]


def test_simulated_people_of_every_kind_are_left_alone():
    kinds, flagged = people.census(60, seed=2)
    assert (len(kinds), flagged.total()) == (4, 0)
