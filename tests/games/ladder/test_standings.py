"""A board that is long enough to be read from checkpoints."""

from unittest.mock import Mock

import pytest
import redis
from django.core.cache import cache

from accounts.models import FOR_GOOD, User
from games import caching
from games.ladder import standings
from games.models import Hand, Rating

pytestmark = pytest.mark.django_db


@pytest.fixture
def users(monkeypatch):
    """Scores tie across checkpoints, and the banned stand on them and between them."""
    monkeypatch.setattr(standings, "STRIDE", 4)
    cache.clear()
    made = [User.objects.create_user(f"Player {number}") for number in range(23)]
    for number, user in enumerate(made):
        Rating.objects.create(user=user, pool="duel", mu=40 - number * 7 % 5, sigma=3, games=20)
        Hand.objects.create(user=user, slaps=100, median_ms=300 + number * 7 % 5)
    User.objects.filter(pk__in=[made[number].pk for number in (0, 3, 8, 20, 22)]).update(
        banned_until=FOR_GOOD
    )
    yield made
    cache.clear()


@pytest.mark.parametrize("board", [lambda: standings.by_rating("duel"), standings.fastest_hands])
def test_every_page_and_rank_is_what_sorting_the_whole_board_gives(users, board):
    in_order = sorted(range(23), key=lambda number: (number * 7 % 5, number))
    expected = [
        (rank, f"Player {n}") for rank, n in enumerate((n for n in in_order if n not in (0, 3, 8, 20, 22)), 1)
    ]
    assert board().size() == len(expected)
    for start in range(len(expected) + 2):
        assert [row[:2] for row in board().rows(start, 3)] == expected[start : start + 3]
    assert sorted(row[:2] for user in users if (row := board().row_of(user.pk))) == expected


def test_the_top_is_exact_at_once_and_the_rest_once_the_checkpoints_are_read_again(users):
    last = standings.fastest_hands().rows(17)[0]
    Hand.objects.create(user=User.objects.create_user("Newcomer"), slaps=100, median_ms=200)
    board = standings.fastest_hands()
    assert (board.rows(0, 1)[0].name, board.row_of(last.entrant.user_id).rank) == ("Newcomer", 18)
    cache.clear()
    assert standings.fastest_hands().row_of(last.entrant.user_id).rank == 19


def test_a_board_does_without_the_cache_when_redis_is_down(users, monkeypatch):
    monkeypatch.setattr(caching, "cache", Mock(get=Mock(side_effect=redis.ConnectionError)))
    board = standings.fastest_hands()
    assert (board.size(), board.rows(17)[0].rank) == (18, 18)
