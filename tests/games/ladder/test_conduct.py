from datetime import timedelta

import pytest
from django.utils import timezone

from games.ladder.frames import Queued, TurnedAway
from games.models import Conduct, FrontPlace, Rating, Summons
from games.referee.public import Ending
from tests.games.ladder.club import deal, end, hold, play, ticket

NOW = timezone.now()


def leave_a_game(user):
    """Returns the wait that it earns, in minutes."""
    play("otto", user, left=[1], at=NOW)
    return (Conduct.objects.get(user=user).wait_until - NOW) / timedelta(minutes=1)


def test_the_wait_grows_with_each_game_left_up_to_an_hour(four):
    assert [leave_a_game(four[0]) for _ in range(7)] == [0, 1, 3, 10, 30, 60, 60]


def test_three_finished_games_wipe_one_lapse_out(four):
    leave_a_game(four[0])
    leave_a_game(four[0])
    for _ in range(3):
        play("otto", four[0])
    assert leave_a_game(four[0]) == 1


def test_the_queue_explains_the_wait_and_opens_when_it_is_over(four):
    leave_a_game(four[0])
    assert isinstance(hold(ticket(four[0], NOW), NOW), Queued)
    leave_a_game(four[0])
    assert hold(ticket(four[0], NOW), NOW) == TurnedAway("conduct", wait=60_000, games_owed=6)
    later = NOW + timedelta(minutes=1)
    assert isinstance(hold(ticket(four[0], later), later), Queued)


def test_a_no_show_counts_against_the_absent_and_puts_the_others_at_the_front(four):
    end(deal(*four), Ending(void="no_show", absent=(1,)))
    assert list(Conduct.objects.values_list("user", "no_shows", "games_left")) == [(four[1].pk, 1, 0)]
    assert {place.user for place in FrontPlace.objects.all()} == {four[0], *four[2:]}
    assert not Rating.objects.exists()


def test_nobody_is_blamed_for_a_seat_that_they_were_never_told_of(four):
    match = deal(*four[:2])
    Summons.objects.create(user=four[1], match=match)
    end(match, Ending(void="no_show", absent=(1,)))
    assert not Conduct.objects.exists()


@pytest.mark.parametrize(
    "ending", [Ending((0, 1), bots_failed=True), Ending(void="lost"), Ending(void="admin")]
)
def test_a_fault_of_the_server_counts_against_nobody(four, ending):
    end(deal("otto", four[0]), ending, left=[1])
    assert not Conduct.objects.exists()
