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


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    """Of these processes and their children."""
    family = [each for process in processes for each in (process, *process.children(recursive=True))]
    total = 0.0
    for process in family:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
