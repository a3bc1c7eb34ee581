from hypothesis import given, settings
from hypothesis import strategies as st

from games.ladder.pairing import Waiting, pair

BOT_AFTER = 15_000
FAR = Waiting(99, 9000, 0)  # keeps the others from being the only ones in the queue


def tables(*queue, seats=2):
    return [[player.user_id for player in table] for table in pair(queue, seats, BOT_AFTER)]


def test_close_ratings_meet_whatever_the_order_of_arrival():
    queue = Waiting(1, 1500, 4000), Waiting(2, 1800, 3000), Waiting(3, 1520, 2000), Waiting(4, 1790, 0)
    assert tables(*queue) == [[1, 3], [2, 4]]


def test_the_range_widens_with_waiting():
    assert tables(Waiting(1, 1500, 3000), Waiting(2, 1900, 0), FAR) == []
    assert tables(Waiting(1, 1500, 4000), Waiting(2, 1900, 0), FAR) == [[1, 2]]


def test_two_lone_players_meet_after_a_second_whatever_their_ratings():
    assert tables(Waiting(1, 400, 1100), Waiting(2, 3000, 900)) == []
    assert tables(Waiting(1, 400, 1200), Waiting(2, 3000, 1000)) == [[1, 2]]


def test_the_longest_wait_chooses_first_and_is_chosen_first():
    assert tables(Waiting(1, 1500, 0), Waiting(2, 1500, 100), Waiting(3, 1600, 5000)) == [[3, 2]]


def test_the_front_of_the_queue_goes_before_a_longer_wait():
    assert tables(Waiting(1, 1500, 0, at_front=True), Waiting(2, 1700, 0), Waiting(3, 1950, 5000)) == [[1, 2]]


def test_a_third_game_in_a_row_is_avoided_when_someone_else_waits():
    rivals = Waiting(1, 1500, 2000, rivals=[2]), Waiting(2, 1500, 1500, rivals=[1])
    assert tables(*rivals, Waiting(3, 1700, 0)) == [[1, 3]]
    assert tables(*rivals, FAR) == []
    assert tables(*rivals) == [[1, 2]]


def test_three_rivals_are_not_kept_waiting_for_ever_by_one_newcomer():
    rivals = [Waiting(n, 1500, 2000, rivals={1, 2, 3, 4} - {n}) for n in (1, 2, 3, 4)]
    assert tables(*rivals, Waiting(5, 1500, 0), seats=4) == [[1, 5, 2, 3]]


def test_bots_come_after_fifteen_seconds_unless_unwanted():
    assert tables(Waiting(1, 1500, 14_999)) == []
    assert tables(Waiting(1, 1500, 15_000)) == [[1]]
    assert tables(Waiting(1, 1500, 600_000, people_only=True)) == []


def test_any_person_comes_before_a_bot():
    assert tables(Waiting(1, 400, 15_000), Waiting(2, 3000, 0)) == [[1, 2]]


def test_a_short_table_of_four_takes_everyone_who_accepts_bots():
    queue = Waiting(1, 1500, 15_000), Waiting(2, 1500, 20_000, people_only=True), Waiting(3, 1500, 0)
    assert tables(*queue, seats=4) == [[1, 3]]


players = st.tuples(
    st.integers(300, 3000), st.integers(0, 20_000), st.booleans(), st.booleans(), st.sets(st.integers(0, 20))
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(players, max_size=20), st.sampled_from([2, 4]))
def test_nobody_is_seated_twice_or_with_a_bot_that_they_refused(drawn, seats):
    queue = [Waiting(n, *fields, rivals - {n}) for n, (*fields, rivals) in enumerate(drawn)]
    formed = pair(queue, seats, BOT_AFTER)
    seated = [player.user_id for table in formed for player in table]
    assert len(seated) == len(set(seated))
    for table in formed:
        assert len(table) == seats or not any(player.people_only for player in table)
    if len(queue) >= seats and any(player.waited_ms >= BOT_AFTER for player in queue):
        assert formed
