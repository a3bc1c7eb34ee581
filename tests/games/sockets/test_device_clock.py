import pytest

from games.sockets.device_clock import DeviceClock

AHEAD = 123_456


def probed(*trips, clock=None, ahead=AHEAD, since=0):
    """Each trip is its two delays. Probes are two seconds apart."""
    clock = clock or DeviceClock()
    for number, (down, up) in enumerate(trips):
        asked = since + 2000 * number
        clock.note(asked + down + ahead, asked, asked + down + up)
    return clock


def test_the_quickest_of_the_last_ten_answers_sets_the_clock():
    clock = probed((0, 0), (120, 3), (2, 4), *[(3, 90)] * 8)
    assert clock.age(AHEAD + 30_000, 30_050) == 49  # out by half of the difference between its two delays


@pytest.mark.parametrize("jump", [-5000, 200, 60_000])
def test_a_clock_that_has_jumped_is_read_truly_from_its_next_answer(jump):
    clock = probed((10, 10), clock=probed(*[(1, 1)] * 10), ahead=AHEAD + jump, since=20_000)
    assert clock.age(AHEAD + jump + 30_000, 30_050) == 50


def test_without_an_answer_everything_has_only_just_happened():
    assert DeviceClock().age(-1e9, 500) == 0
