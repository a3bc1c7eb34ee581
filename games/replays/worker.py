"""Runs heavy work in a child process of low priority, so that it takes no time from the sockets.

A thread would share the interpreter's lock with them, and so would a Celery task on an embedded server. The
standard library's process pool cannot end a job that overruns, and its children outlive a killed parent.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import django
from django.conf import settings
from django.utils import translation

from games import cores

logger = logging.getLogger(__name__)

PATIENCE = 30  # seconds that a caller waits for its turn
DEADLINE = 120  # seconds that one job may take
IDLE = 10  # seconds without a job, after which a child ends and so gives its memory back
RETRY_AFTER = 10  # seconds, for a caller who was turned away
NICENESS = 10

_ROOT = Path(__file__).parents[2]

T = TypeVar("T")


class Busy(Exception):
    """The work cannot be done just now, and is worth asking for again."""


@contextmanager
def holding(lock: "threading.Lock | threading.Semaphore", patience: float) -> Iterator[None]:
    """Raises Busy if the lock is not to be had within so many seconds."""
    if not lock.acquire(timeout=patience):
        raise Busy
    try:
        yield
    finally:
        lock.release()


class Worker:
    """One child, started when it is needed, which does one job at a time."""

    def __init__(self, places: int) -> None:
        """`places` is how many callers may be at work or waiting. Any more are turned away at once."""
        self._places = threading.Semaphore(places)
        self._turn = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._idling: threading.Timer | None = None

    def run(self, job: Callable[[bytes], T], load: Callable[[], bytes]) -> T:
        """`job(load())` in the caller's language. Raises Busy, or the job's own ValueError.

        `load` runs in this thread once its turn has come, so that those who wait hold no input in memory.
        """
        with holding(self._places, 0), holding(self._turn, PATIENCE):
            result, error = self._ask((translation.get_language(), job, load()))
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def _ask(self, question: object) -> Any:
        if self._idling:
            self._idling.cancel()
        if self._child and self._child.poll() is not None:
            self._end_child()
        overrun = None
        try:
            child = self._child = self._child or _start_child()
            assert child.stdin
            assert child.stdout
            overrun = _after(DEADLINE, child.kill)
            pickle.dump(question, child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            logger.warning("The process that prepares replays failed, or overran and was ended: %r", error)
            self._end_child()
            raise Busy from error
        finally:
            if overrun:
                overrun.cancel()
            self._idling = _after(IDLE, self._end_if_idle)

    def _end_if_idle(self) -> None:
        with self._turn:
            if self._idling is threading.current_thread():
                self._end_child()

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError):
                child.communicate()


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _start_child() -> "subprocess.Popen[bytes]":
    # In a group of its own, it does not hear the Ctrl-C that is meant for the server.
    options: dict[str, Any]
    if sys.platform == "win32":
        options = {
            "creationflags": subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        }
    else:
        options = {"process_group": 0}
    program = f"from {__name__} import work; work()"
    command = [sys.executable, "-c", program, *map(str, settings.LOCALE_PATHS)]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=_ROOT, **options)
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + NICENESS)
            cores.unpin(child.pid)
    return child


def work() -> None:
    """The child's whole life. It has no database, and it ends when its parent does, since the pipes close."""
    settings.configure(LOCALE_PATHS=sys.argv[1:])
    django.setup()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # An ordinary exit would try to flush the broken pipe, and complain in the server's log.
    os._exit(0)


def _answer(language: str | None, job: Callable[[bytes], T], raw: bytes) -> tuple[T | None, Exception | None]:
    try:
        with translation.override(language):
            return job(raw), None
    except ValueError as refusal:
        return None, refusal
    except Exception:
        return None, RuntimeError(traceback.format_exc())
