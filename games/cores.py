"""Keeps the threads that share the GIL on one core, since passing it between cores is slow. Linux only."""

import os
import sys

# The cores that the process was started with.
ALLOWED = frozenset(os.sched_getaffinity(0)) if sys.platform == "linux" else frozenset[int]()


def pin(core: int) -> None:
    """For the calling thread, and the threads and processes that it goes on to start."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {core})


def unpin(pid: int = 0) -> None:
    """For work that does not need this process's GIL. Without `pid`, it is for the calling thread."""
    if sys.platform == "linux" and os.sched_getaffinity(pid) != ALLOWED:
        os.sched_setaffinity(pid, ALLOWED)
