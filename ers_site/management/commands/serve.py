"""`ers serve`."""

from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection
from django.utils import timezone

from accounts import first_run, site
from ers_site import addresses, shared_static, static
from ers_site.celery import app
from ers_site.processes import monitoring, startup
from ers_site.processes.web import Server, WebProcess
from ers_site.processes.worker import EmbeddedCelery


class Command(BaseCommand):
    help = (
        "Migrates the database and serves the site at HOST and PORT. Without REDIS_URL it runs the tasks too."
    )
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        embedded = not settings.REDIS_URL
        with (
            startup.sole_use_of_folder() if embedded else nullcontext(),
            startup.take_port(settings.HOST, settings.PORT) as listener,
        ):
            startup.require_safe_settings()
            startup.require_core()
            startup.require_services()
            monitoring.serve_metrics()
            startup.migrate()
            # On a cluster, a process of the last release may still be serving from the same folder.
            static.collect(settings.STATIC_ROOT, drop_others=embedded)
            if not embedded:
                shared_static.publish(settings.STATIC_ROOT, timezone.now())
            site.current()  # so that it has a copy to go by, should the database fail
            self._setup_path = first_run.path()
            connection.close()
            startup.allow_many_sockets()
            WebProcess(_server(), listener, EmbeddedCelery(app) if embedded else None).serve(self._announce)

    def _announce(self) -> None:
        if not settings.REDIS_URL:
            startup.leave_pid()
        host = "127.0.0.1" if settings.HOST in addresses.WILDCARDS else settings.HOST
        self.stdout.write(f"Slap is running at {addresses.http_url(host, settings.PORT)}/ (Ctrl-C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Other devices reach it at {settings.PUBLIC_URL}/")
        if self._setup_path:
            address = settings.PUBLIC_URL or addresses.http_url(host, settings.PORT)
            self.stdout.write(f"There is no admin yet. Make one within a day at {address}{self._setup_path}")
        self.stdout.flush()


def _server() -> Server:
    """Importing either loads the site, which needs the static files to be there."""
    if settings.SERVER == "uvicorn":
        from ers_site.processes.uvicorn_server import UvicornServer

        return UvicornServer()
    from ers_site.processes.daphne_server import DaphneServer

    return DaphneServer()
