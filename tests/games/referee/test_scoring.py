import pytest

from games.referee import scoring
from games.referee.commands import Press
from games.referee.table import LaidCard

CARD = LaidCard(1, 5000, (), after_miss=False, slappers=(0,))


@pytest.mark.parametrize(
    ("reaction", "elapsed", "round_trip", "score"),
    [
        (300, 500, 200, 300),  # honest
        (0, 500, 200, 275),  # a liar gains only the slack
        (900, 500, 200, 500),  # nobody is slower than the server saw
        (300, 700, 400, 400),  # past the cap, the rest of the lag counts
        (0, 10, 200, 0),
    ],
)
def test_a_claim_is_clamped_by_what_the_server_measured(reaction, elapsed, round_trip, score):
    assert scoring.score(0, Press(1, reaction, elapsed, round_trip, 0), CARD, 9999).score == score


def test_a_card_first_seen_in_a_snapshot_is_timed_from_when_it_was_laid():
    scored = scoring.score(0, Press(1, 200, None, 50, 0), CARD, 8000)
    assert (scored.elapsed, scored.score) == (3000, 2925)


@pytest.mark.parametrize("position", range(10))
def test_one_probe_that_takes_two_seconds_does_not_move_the_allowance(position):
    samples = [40] * 10
    samples[position] = 2000
    for count in range(1, 11):
        assert scoring.allowance(scoring.round_trip(samples[:count])) <= 65
    assert scoring.allowance(scoring.round_trip(samples)) == 65


def test_only_the_last_ten_round_trips_count():
    assert scoring.round_trip([900, 900, *range(41, 51)]) == 49


def test_the_allowance_is_capped():
    assert scoring.allowance(5000) == 300
