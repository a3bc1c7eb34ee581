"""Our parts of Celery's worker and beat: the threads that run tasks, reconnecting, and embedding."""

import logging
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import Any, cast

from celery import Celery
from celery.beat import Scheduler, Service
from celery.concurrency.base import BasePool, apply_target
from celery.worker import consumer, state
from django.conf import settings

logger = logging.getLogger(__name__)

QUEUES = ("default", "bots")
THREADS = {"default": 4, "bots": 4, "mail": 2, "dealing": 3, "heartbeat": 1}  # by lane
# These have threads of their own, but come by the default queue, so that no worker has to ask for them.
# A backlog of matches to record then holds up no new game, and is not taken for a worker that has stopped.
_LANE_OF_TASK = {
    "accounts.tasks.send_mail": "mail",
    "games.ladder.tasks.pair": "dealing",
    "games.live.tasks.deal": "dealing",
    "tournaments.tasks.run_due": "dealing",
    "games.live.tasks.show_pulse": "heartbeat",
}
# A bot's older task is most often for a card that has been covered since.
_NEWEST_FIRST = {"bots"}
_SUCCESS = (False, None, 0.0)  # whether a task failed, its result and its run time


def _lower_priority(lane: str) -> None:
    """Recording many matches at once must not take the processor from a web process on the same machine.

    Only Linux gives a thread a priority of its own. An embedded worker keeps its priority, since the games
    would wait for a slow thread that holds the GIL.
    """
    if lane == "default" and settings.REDIS_URL and sys.platform == "linux":
        os.nice(settings.WORKER_NICENESS)


class _Lane:
    def __init__(self, name: str) -> None:
        self.threads = ThreadPoolExecutor(THREADS[name], f"tasks-{name}", _lower_priority, (name,))
        self._waiting: deque[Callable[[], object]] = deque()
        self._take = self._waiting.pop if name in _NEWEST_FIRST else self._waiting.popleft

    def add(self, task: Callable[[], object]) -> None:
        self._waiting.append(task)
        self.threads.submit(self._run_next)

    def _run_next(self) -> None:
        self._take()()


class Lanes(BasePool):
    """A pool in which each queue has threads of its own, so that a slow task never delays a bot.

    It needs a worker with no prefetch limit: otherwise one queue's backlog would use the limit up.
    """

    body_can_be_buffer = True
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lanes = {name: _Lane(name) for name in THREADS}
        self._lock = threading.Lock()
        self._is_open = True

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any] | None = None,
        callback: Callable[..., Any] | None = None,
        accept_callback: Callable[..., Any] | None = None,
        **_: Any,
    ) -> None:
        name, _id, request, *_rest = args
        wanted = _LANE_OF_TASK.get(name, request["delivery_info"]["routing_key"])
        lane = self._lanes.get(wanted, self._lanes["default"])
        run = partial(_unless_expired, request.get("expires"), target)
        with self._lock:
            if self._is_open:
                lane.add(partial(apply_target, run, args, kwargs, callback, accept_callback))

    def on_stop(self) -> None:
        """Wait for the running tasks. The others were never acknowledged, so Redis gets them back."""
        with self._lock:
            self._is_open = False
        for lane in self._lanes.values():
            lane.threads.shutdown(wait=False, cancel_futures=True)
        for lane in self._lanes.values():
            lane.threads.shutdown()


def _unless_expired(expires: str | None, target: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Skips a task that expired while it waited for a thread. Celery checks only when a task arrives."""
    if expires and datetime.fromisoformat(expires).astimezone(UTC) < datetime.now(UTC):
        return _SUCCESS
    return target(*args, **kwargs)


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """It tries each second. Celery's own pauses grow to 30 s, and bots would be silent for that long."""
        has_logged = False

        def log_the_first(error: Exception, _pause: float) -> None:
            nonlocal has_logged
            if not has_logged:
                logger.error("The worker cannot reach Redis, and keeps trying: %s", error)
            has_logged = True

        if self.restart_count:
            time.sleep(0.25)  # a replica takes each connection, and then refuses its first write
        pauses = {"interval_start": 1, "interval_step": 1, "interval_max": 1}
        return conn.ensure_connection(log_the_first, callback=state.maybe_shutdown, **pauses)


class Schedule(Scheduler):
    """It keeps no file between starts, since every interval is short."""

    def adjust(self, n: Any, drift: float = 0.0) -> Any:
        # Celery's own wakes 10 ms early and spins until the task is due: 1% of a core for a task each second.
        return super().adjust(n, drift)


class EmbeddedCelery:
    """A worker and beat inside the web process, each on a thread that ends with the process."""

    def __init__(self, app: Celery) -> None:
        self._worker = app.WorkController(
            queues=QUEUES, without_heartbeat=True, without_mingle=True, without_gossip=True
        )
        self._beat = Service(app, scheduler_cls=app.conf.beat_scheduler)

    def start(self) -> None:
        threading.Thread(target=self._worker.start, name="worker", daemon=True).start()
        threading.Thread(target=self._beat.start, name="beat", daemon=True).start()

    def stop(self) -> None:
        """Start no more tasks, and wait for those that are running."""
        self._beat.stop()
        cast(Lanes, self._worker.pool).stop()
