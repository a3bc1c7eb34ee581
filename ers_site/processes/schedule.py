"""Beat's scheduler."""

from typing import Any

from celery.beat import Scheduler


class Schedule(Scheduler):
    """It keeps no file between starts, since every interval is short."""

    def adjust(self, n: Any, drift: float = 0.0) -> Any:
        # Celery's own wakes 10 ms early and spins until the task is due: 1% of a core for a task each second.
        return super().adjust(n, drift)
