import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.replays import cache
from games.replays.worker import Busy


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def read(key, make=lambda: b"made again"):
    with cache.fetch(key, make) as kept:
        return kept.read()


def test_a_crowd_makes_a_file_once_and_holds_up_no_other():
    made, making, go_on = [], threading.Event(), threading.Event()

    def make():
        made.append(1)
        making.set()
        go_on.wait()
        return b"long"

    with ThreadPoolExecutor(20) as pool:
        crowd = [pool.submit(read, "long", make) for _ in range(20)]
        making.wait()
        try:
            assert read("short", lambda: b"short") == b"short"
        finally:
            go_on.set()
    assert ([each.result() for each in crowd], made) == ([b"long"] * 20, [1])


def test_a_failure_is_not_kept():
    def refuse():
        raise Busy

    with pytest.raises(Busy):
        read("key", refuse)
    assert read("key") == b"made again"


@pytest.mark.parametrize(("bound", "value"), [("MAX_BYTES", 9), ("MAX_FILES", 2)])
def test_the_file_used_longest_ago_makes_room(monkeypatch, bound, value):
    monkeypatch.setattr(cache, bound, value)
    for key in ("old", "idle"):
        read(key, lambda: b"kept")
    for path in cache.folder().iterdir():
        os.utime(path, (0, 0))
    read("old")
    read("new", lambda: b"kept")
    assert [read(key) for key in ("old", "new", "idle")] == [b"kept", b"kept", b"made again"]


def test_a_folder_that_cannot_be_written_costs_only_the_keeping(caplog):
    cache.folder().write_text("A file is in the way.")
    assert read("key") == b"made again"
    assert "could not be kept" in caplog.text
