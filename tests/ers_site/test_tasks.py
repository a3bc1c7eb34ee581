import sys
from pathlib import Path

from tests.harness.sites import cluster_site, embedded_site
from tests.harness.web import fetch

CROWDED = (sys.executable, Path(__file__).with_name("crowded_ers.py"))


def test_stuck_tasks_hold_up_neither_a_bot_nor_the_embedded_servers_exit(tmp_path):
    with embedded_site(tmp_path, CROWDED) as site:
        site.processes["web1"].wait_for("The bot played on tasks-bots")
        assert site.processes["web1"].stop() == 0


def test_stuck_tasks_hold_up_no_bot_on_a_cluster(tmp_path, redis_url, postgres_url):
    with cluster_site(tmp_path, redis_url, postgres_url, CROWDED) as site:
        try:
            site.processes["worker"].wait_for("The bot played on tasks-bots")
        finally:
            site.processes["worker"].kill()
        assert [fetch(f"{url}/healthz").status for url in site.urls] == [200, 200]
