from itertools import count
from unittest.mock import Mock

import pytest
import redis
from django.core.cache import cache

from games import caching


@pytest.fixture
def clock(monkeypatch):
    cache.clear()
    monkeypatch.setattr(caching, "time", clock := Mock(time=Mock(return_value=0)))
    yield clock.time
    cache.clear()


def test_a_small_figure_is_counted_every_time_and_a_large_one_is_shared(clock):
    figures = count(1)
    assert [caching.recent("n", figures.__next__, lambda n: n > 2) for _ in range(5)] == [1, 2, 3, 3, 3]


def test_while_one_caller_renews_a_figure_the_others_get_the_old_one(clock):
    def renew():
        assert caching.recent("n", pytest.fail, bool) == "old"
        return "new"

    caching.recent("n", lambda: "old", bool)
    clock.return_value = caching.KEPT - 1
    assert caching.recent("n", renew, bool) == "new"
    assert caching.recent("n", pytest.fail, bool) == "new"


def test_it_is_counted_when_the_cache_is_down(monkeypatch):
    down = Mock(side_effect=redis.ConnectionError)
    monkeypatch.setattr(caching, "cache", Mock(get=down, set=down))
    assert caching.recent("n", lambda: 7, bool) == 7
