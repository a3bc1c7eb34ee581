"""A Celery pool in which each queue has threads of its own, so that a slow task never delays a bot."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import BasePool, apply_target

THREADS = {"default": 4, "bots": 4}
QUEUES = tuple(THREADS)


class Lanes(BasePool):
    """It needs a worker with no prefetch limit: otherwise one queue's backlog would use the limit up."""

    body_can_be_buffer = True
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lanes = {queue: ThreadPoolExecutor(count, f"tasks-{queue}") for queue, count in THREADS.items()}
        self._door = threading.Lock()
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
        _name, _id, request, *_rest = args
        lane = self._lanes.get(request["delivery_info"]["routing_key"], self._lanes["default"])
        with self._door:
            if self._is_open:
                lane.submit(apply_target, target, args, kwargs, callback, accept_callback)

    def on_stop(self) -> None:
        """Wait for the running tasks. The others were never acknowledged, so Redis gets them back."""
        with self._door:
            self._is_open = False
        for lane in self._lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)
        for lane in self._lanes.values():
            lane.shutdown()
