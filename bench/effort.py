"""Processor time, which unlike the clock is not stretched by other work on the machine."""

import time
from contextlib import suppress

import psutil


def effort_ms() -> float:
    """What this process and its living descendants have used so far."""
    seconds = time.process_time()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            times = child.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds * 1000
