"""What the benchmark needs of a server."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import psutil

from bench.speed.rhythm import Log, Rhythm


class System(Protocol):
    processes: list[psutil.Process]  # the one that holds the sockets comes first

    async def open_table(self, log: Log) -> Rhythm:
        """Seat four players."""

    async def begin(self) -> None:
        """Start the games that do not start by themselves."""


def family(processes: Sequence[psutil.Process]) -> list[psutil.Process]:
    """These and their children. Finding them stalls the caller for some milliseconds."""
    return [each for process in processes for each in (process, *process.children(recursive=True))]


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
