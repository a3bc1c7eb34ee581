"""Serves a process's metrics, on a port of their own that the public site never leads to."""

import time
from typing import Any

from celery import signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from prometheus_client import start_http_server

from games.live import metrics


def serve_metrics() -> None:
    signals.before_task_publish.connect(_stamp)  # for whichever worker takes the task
    if not settings.METRICS_PORT:
        return
    try:
        start_http_server(settings.METRICS_PORT, settings.METRICS_HOST)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot serve metrics at {settings.METRICS_HOST}:{settings.METRICS_PORT} ({error.strerror}). "
            "Give each process its own ERS_METRICS_PORT."
        ) from error
    signals.task_prerun.connect(_note_delay)


def _stamp(headers: dict[str, Any], **_: Any) -> None:
    headers["queued_at"] = time.time()


def _note_delay(task: Any, **_: Any) -> None:
    if queued_at := task.request.get("queued_at"):
        metrics.TASK_DELAY.labels(task.name).observe(time.time() - queued_at)
