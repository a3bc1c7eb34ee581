import pytest

from tests.harness.sites import cluster_site
from tests.harness.web import fetch


@pytest.fixture(scope="module")
def site(tmp_path_factory, redis_url, postgres_url):
    with cluster_site(tmp_path_factory.mktemp("cluster"), redis_url, postgres_url, first_start=True) as site:
        yield site


def test_processes_that_start_together_migrate_once(site):
    assert "[ ]" not in site.ers("showmigrations").stdout
    assert [fetch(f"{url}/accounts/login/").status for url in site.urls] == [200, 200]


def test_every_process_sees_one_cache(site):
    shell = ("shell", "--no-imports", "-c")
    site.ers(*shell, "from django.core.cache import cache; cache.set('pile', 'JH')")
    assert site.ers(*shell, "from django.core.cache import cache; print(cache.get('pile'))").stdout == "JH\n"


def test_a_worker_can_take_one_queue(site):
    with site.start("bots", "worker", "--queues", "bots") as worker:
        worker.wait_for("is running on the queues bots\n")
    assert worker.wait() == 0
