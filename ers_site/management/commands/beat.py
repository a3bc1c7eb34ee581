"""`ers beat`."""

import signal
from typing import Any

from celery.beat import Service
from django.core.management.base import BaseCommand

from ers_site.celery import app
from ers_site.processes import monitoring, startup


class Command(BaseCommand):
    help = "Queues a cluster's periodic tasks. Start exactly one."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        startup.require_cluster("beat")
        startup.require_safe_settings()
        startup.require_services()
        monitoring.serve_metrics()
        beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
        # The handler must not raise: a finalizer or a library that it interrupts may swallow the exception.
        # So beat stops when it next wakes, which it does each second.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: beat.stop())
        self.stdout.write("Beat is running")
        self.stdout.flush()
        beat.start()
