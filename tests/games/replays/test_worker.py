"""The child process that does the heavy work. Its jobs are this module's functions, which it imports."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from games.replays import worker
from games.replays.worker import Busy, Worker


def own_id(_raw):
    return os.getpid()


def die(_raw):
    os._exit(1)


def hang(_raw):
    threading.Event().wait()


def test_jobs_share_one_child_of_low_priority_which_ends_when_idle(monkeypatch):
    one = Worker(places=1)
    child = psutil.Process(one.run(own_id, bytes))
    assert child.ppid() == os.getpid()
    assert child.nice() == min(psutil.Process().nice() + worker.NICENESS, 19)
    monkeypatch.setattr(worker, "IDLE", 0)
    assert one.run(own_id, bytes) == child.pid
    child.wait(30)


def test_a_refusal_keeps_its_kind_and_any_other_fault_its_traceback():
    one = Worker(places=1)
    with pytest.raises(ValueError, match="invalid literal"):
        one.run(int, lambda: b"x")
    with pytest.raises(RuntimeError, match=r"(?s)Traceback.*TypeError"):
        one.run(abs, bytes)


@pytest.mark.parametrize(("job", "deadline"), [(die, 60), (hang, 0)])
def test_a_child_that_dies_or_overruns_is_replaced(monkeypatch, job, deadline):
    one = Worker(places=1)
    with monkeypatch.context() as patch:
        patch.setattr(worker, "DEADLINE", deadline)
        with pytest.raises(Busy):
            one.run(job, bytes)
    assert one.run(len, lambda: b"four") == 4


@pytest.mark.parametrize(("places", "patience"), [(1, 600), (2, 0)], ids=["no place", "no turn in time"])
def test_a_caller_is_turned_away_with_its_input_unread(monkeypatch, places, patience):
    monkeypatch.setattr(worker, "PATIENCE", patience)
    one, has_turn, go_on = Worker(places), threading.Event(), threading.Event()

    def load_slowly():
        has_turn.set()
        go_on.wait()
        return b"first"

    with ThreadPoolExecutor() as pool:
        first = pool.submit(one.run, len, load_slowly)
        has_turn.wait()
        try:
            with pytest.raises(Busy):
                one.run(len, lambda: pytest.fail("It was read."))
        finally:
            go_on.set()
    assert first.result() == 5


def test_a_child_ends_quietly_with_a_parent_that_cleans_nothing_up():
    program = """
import os
from django.conf import settings
settings.configure(USE_I18N=False)
from games.replays.worker import Worker
os._exit(Worker(1).run(len, lambda: b"abc"))
"""
    # The child inherits standard error, so this returns only once the child has ended too.
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (3, b"")
