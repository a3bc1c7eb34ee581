import pytest
from django.core.cache import cache


@pytest.mark.django_db
def test_readiness_names_what_is_down_but_not_where_while_the_process_stays_alive(client):
    cache.clear()
    response = client.get("/readyz")
    assert (response.status_code, response.json()) == (503, {"ok": False, "failing": ["store", "worker"]})
    assert client.get("/healthz").json() == {"ok": True}
