"""Celery inside the web process."""

import threading
from typing import cast

from celery import Celery
from celery.beat import Service

from .lanes import QUEUES, Lanes


class EmbeddedCelery:
    """A worker and beat, each on a thread that ends with the process."""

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
