from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import redis
from django.core.cache.backends.redis import RedisCache

from accounts import limits
from accounts.limits import Limit, client_address, is_over_limit
from tests.harness.services import fresh_redis


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "127.0.0.9", "127.0.0.1"),
        (1, "127.0.0.8, 127.0.0.9", "127.0.0.9"),
        (2, "127.0.0.8, 127.0.0.9", "127.0.0.8"),
        (1, "unknown", "127.0.0.1"),
        (2, "127.0.0.9", "127.0.0.1"),
    ],
)
def test_an_address_is_what_our_proxies_say_or_else_the_peers(rf, settings, proxies, header, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": header})) == address


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def shared(redis_url, monkeypatch):
    """A client of the Redis in which the limits count."""
    with fresh_redis(redis_url) as url, redis.Redis.from_url(url) as client:
        monkeypatch.setattr(limits, "cache", RedisCache(url, {}))
        yield client


def test_a_limit_says_how_long_to_wait_and_then_lets_the_caller_in_again(clock):
    limit = Limit("tries", 3, by_clock=False)
    assert (limit.charge("Ann", 2), limit.is_used_up("Ann")) == (0, False)
    clock.now += 20
    assert (limit.charge("Ann"), limit.is_used_up("Ann")) == (0, True)
    assert (limit.charge("Ann"), limit.charge("Bob")) == (40, 0)
    clock.now += 40
    assert (limit.is_used_up("Ann"), limit.charge("Ann", 3)) == (False, 0)


def test_each_rate_of_an_action_holds(clock, rf, settings):
    settings.ACCOUNT_RATE_LIMITS = {"wave": "1/5s/user,2/h/ip"}

    def is_refused(user_id):
        request = rf.post("/")
        request.user = SimpleNamespace(pk=user_id)
        return is_over_limit(request, "wave")

    assert [is_refused(user_id) for user_id in (1, 1, 2, 3)] == [False, True, False, True]


def test_callers_at_once_get_exactly_the_limit(shared):
    with ThreadPoolExecutor(8) as threads:
        waits = list(threads.map(Limit("tries", 25, by_clock=False).charge, ["Ann"] * 60))
    assert waits.count(0) == 25


@pytest.mark.parametrize("moment", ["exists", "incr"])
def test_a_counter_that_expires_while_it_is_raised_gets_an_expiry_again(shared, monkeypatch, moment):
    limit, command = Limit("tries", 5, by_clock=False), getattr(redis.Redis, moment)
    limit.charge("Ann")

    def expire_first(client, key, *rest):
        client.delete(key)
        return command(client, key, *rest)

    monkeypatch.setattr(redis.Redis, moment, expire_first)
    assert limit.charge("Ann") == 0
    assert [0 < shared.ttl(key) <= 60 for key in shared.keys("*limit:*")] == [True, True]
