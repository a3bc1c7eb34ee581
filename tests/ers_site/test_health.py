import socket

import pytest
from django.core.cache import cache

from ers_site.health import check_redis


@pytest.fixture
def _dead_redis(settings):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{held.getsockname()[1]}/0"
        yield


@pytest.mark.django_db
def test_readiness_names_what_is_down_but_not_where_while_the_process_stays_alive(client):
    cache.clear()
    response = client.get("/readyz")
    assert (response.status_code, response.json()) == (503, {"ok": False, "failing": ["store", "worker"]})
    assert client.get("/healthz").json() == {"ok": True}


@pytest.mark.usefixtures("_dead_redis")
def test_the_system_check_says_what_to_do():
    (warning,) = check_redis()
    assert "unset REDIS_URL" in warning.hint
