"""`ers worker`."""

import logging
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ers_site.celery import app
from ers_site.processes import monitoring, startup
from ers_site.processes.worker import QUEUES
from games.live import facade


def queue_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in QUEUES:
            raise ArgumentTypeError(f"there is no queue {name!r}; choose from {', '.join(QUEUES)}")
    return names


class Command(BaseCommand):
    help = "Runs a cluster's tasks. Start as many as the load needs."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queues",
            type=queue_names,
            default=",".join(QUEUES),
            help="the queues to take tasks from, separated by commas (default: %(default)s)",
        )

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        def announce(consumer: object) -> None:
            startup.calm_garbage_collector()
            self.stdout.write(f"The worker is running on the queues {', '.join(queues)}")
            self.stdout.flush()

        startup.require_cluster("worker")
        startup.require_safe_settings()
        startup.require_services()
        monitoring.serve_metrics()
        startup.migrate()
        facade.now()  # starts the store's thread, which must not inherit a task's lower priority
        worker = app.Worker(
            queues=queues,
            ready_callback=announce,
            quiet=True,
            # Celery would otherwise put its own default in place of ERS_LOG_LEVEL.
            loglevel=logging.getLogger().level,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        worker.start()
        raise SystemExit(worker.exitcode)
