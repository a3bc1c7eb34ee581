import os
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from queue import SimpleQueue

import psutil

from ers_site.processes import worker
from tests.harness.process import PATIENCE
from tests.harness.sites import cluster_site, embedded_site
from tests.harness.web import fetch

CROWDED = (sys.executable, Path(__file__).with_name("crowded_ers.py"))
SIGNALLED = (sys.executable, Path(__file__).with_name("signalled_ers.py"))


def test_stuck_tasks_hold_up_neither_a_bot_nor_the_embedded_servers_exit(tmp_path):
    with embedded_site(tmp_path, CROWDED, cold=True) as site:
        site.processes["web1"].wait_for("The bot played on tasks-bots")
        assert site.processes["web1"].stop() == 0


def test_stuck_tasks_hold_up_no_bot_on_a_cluster(tmp_path, redis_url, postgres_url):
    with cluster_site(tmp_path, redis_url, postgres_url, CROWDED) as site:
        try:
            site.processes["worker"].wait_for("The bot played on tasks-bots")
        finally:
            site.processes["worker"].kill()
        assert [fetch(f"{url}/healthz").status for url in site.urls] == [200, 200]


def test_a_clusters_worker_gives_way_only_with_its_slow_tasks(tmp_path, redis_url, postgres_url):
    with cluster_site(tmp_path, redis_url, postgres_url, webs=1, ERS_WORKER_NICENESS=3) as site:
        process, usual = psutil.Process(site.processes["worker"].pid), os.nice(0)
        deadline = time.monotonic() + PATIENCE
        while len(found := {os.getpriority(os.PRIO_PROCESS, each.id) for each in process.threads()}) < 2:
            assert time.monotonic() < deadline, "No periodic task ran."
            time.sleep(0.1)
        assert (found, process.nice()) == ({usual, usual + 3}, usual)


def test_beat_stops_wherever_the_signal_finds_it(tmp_path, redis_url, postgres_url):
    with cluster_site(tmp_path, redis_url, postgres_url, SIGNALLED, webs=0) as site:
        assert site.processes["beat"].wait() == 0


def test_a_bots_newest_task_runs_first_and_one_that_has_expired_is_only_acknowledged(monkeypatch):
    monkeypatch.setitem(worker.THREADS, "bots", 1)
    lanes, ran, acknowledged, done = worker.Lanes(), [], SimpleQueue(), SimpleQueue()
    free = threading.Event()

    def run(name, *_):
        free.wait(PATIENCE)
        ran.append(name)

    def add(name, lifetime):
        expires = (datetime.now(UTC) + timedelta(minutes=lifetime)).isoformat()
        request = {"delivery_info": {"routing_key": "bots"}, "expires": expires}
        lanes.on_apply(run, (name, "id", request), {}, done.put, lambda *_: acknowledged.put(name))

    add("running", 10)
    assert acknowledged.get(timeout=PATIENCE) == "running"
    for name, lifetime in [("old", 10), ("expired", -1), ("new", 10)]:
        add(name, lifetime)
    free.set()
    for _ in range(4):
        done.get(timeout=PATIENCE)
    lanes.on_stop()
    assert (ran, acknowledged.qsize()) == (["running", "new", "old"], 3)
