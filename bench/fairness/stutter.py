"""Stops the benchmark's own web processes now and then, as a busy machine would."""

import random
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tests.harness.process import Process

STOP_MS, STOPS_A_SECOND = 60, 3


def _stutter(process: Process, done: threading.Event) -> None:
    usual = 1 / STOPS_A_SECOND - STOP_MS / 1000
    while not done.wait(usual * random.uniform(0.5, 1.5)):
        process.signal(signal.SIGSTOP)
        done.wait(STOP_MS / 1000)
        process.signal(signal.SIGCONT)


@contextmanager
def stuttering(processes: Sequence[Process]) -> Iterator[None]:
    """Each stops at moments of its own."""
    done = threading.Event()
    threads = [threading.Thread(target=_stutter, args=(process, done)) for process in processes]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in threads:
            thread.join()
