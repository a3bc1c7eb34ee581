"""What a process makes sure of before it starts work. Each failure is one line that says what to do."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from filelock import FileLock, Timeout

from ers_site import backups, checks
from games import cores

if TYPE_CHECKING:
    from ers_site.postgres.base import DatabaseWrapper

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = int.from_bytes(b"slap")
_LOCK_POLL = 0.1  # seconds
_POLLS_BETWEEN_WARNINGS = 150


def require_cluster(command: str) -> None:
    if not settings.REDIS_URL:
        raise ImproperlyConfigured(
            f"`ers {command}` needs REDIS_URL. Without it, `ers serve` does that work."
        )


def require_sqlite(command: str) -> None:
    if not backups.has_the_database(settings.DATA_DIR):
        raise ImproperlyConfigured(
            f"`ers {command}` is for the database in the data folder, and DATABASE_URL names another."
        )


def require_safe_settings() -> None:
    for fault in checks.check_settings():
        raise ImproperlyConfigured(f"{fault.msg} {fault.hint}")


def require_core() -> None:
    if settings.CORE is not None and settings.CORE not in cores.ALLOWED:
        choices = ", ".join(map(str, sorted(cores.ALLOWED)))
        problem = f"must be one of this process's cores: {choices}" if choices else "works only on Linux"
        raise ImproperlyConfigured(f"ERS_CORE {problem}.")


def require_services() -> None:
    for fault in checks.check_redis():
        if fault.id == "ers.W001":
            raise ImproperlyConfigured(fault.msg)
        if fault.is_serious():
            raise ImproperlyConfigured(f"{fault.msg} {fault.hint}")
    if why := checks.database_fault():
        if connection.vendor == "postgresql":
            raise ImproperlyConfigured(f"DATABASE_URL is set but PostgreSQL does not answer there: {why}")
        raise ImproperlyConfigured(f"Cannot open the database {connection.settings_dict['NAME']}: {why}")


@contextmanager
def sole_use_of_folder(patience: float = 0) -> Iterator[None]:
    """The system releases the lock when the process ends, however it ends."""
    try:
        held = FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=patience)
    except Timeout:
        raise ImproperlyConfigured(
            f"Another server has the data folder {settings.DATA_DIR} open. "
            "Stop it, or set ERS_DATA_DIR to another folder."
        ) from None
    with held:
        (settings.DATA_DIR / "serve.pid").unlink(missing_ok=True)
        yield


def leave_pid() -> None:
    """Writes `serve.pid`, through which `ers restore` restarts this server.

    Call it while holding the data folder's lock, once the handler for SIGUSR1 is installed.
    """
    (settings.DATA_DIR / "serve.pid").write_text(str(os.getpid()))


@contextmanager
def server_held_back() -> Iterator[None]:
    """Sole use of the folder. A server that is running in it restarts, and waits for the block to end."""
    # Every `ers` command takes this lock as it starts.
    with FileLock(settings.DATA_DIR / "setup.lock"), ExitStack() as stack:
        try:
            stack.enter_context(sole_use_of_folder())
        except ImproperlyConfigured:
            with suppress(FileNotFoundError):  # it has no such file until it is ready
                os.kill(int((settings.DATA_DIR / "serve.pid").read_text()), signal.SIGUSR1)
            stack.enter_context(sole_use_of_folder(patience=10))
        yield


def take_port(host: str, port: int) -> socket.socket:
    """Visitors who come before the server is ready wait in the socket's backlog."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is using it, or set PORT to another."
        elif code == errno.EACCES:
            problem = f"This user may not listen on port {port}. Set PORT to 1024 or above."
        else:
            problem = f"HOST must be an address of this machine, such as 127.0.0.1 or 0.0.0.0, not {host!r}."
        raise ImproperlyConfigured(problem) from error


def migrate() -> None:
    """Bring the database up to date, in turn with other processes. Later queries have a deadline."""
    database = checks.postgres()
    with _migration_lock(database) if database else FileLock(settings.DATA_DIR / "setup.lock"):
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()
    if database:
        type(database).deadline = settings.DATABASE_TIMEOUT


@contextmanager
def _migration_lock(database: "DatabaseWrapper") -> Iterator[None]:
    """A transaction holds it, since behind PgBouncer a session's lock would outlive its holder.

    Those who wait do so outside a transaction, or they could take up every connection that PgBouncer has.
    """
    with database.unpooled() as holder:
        holder.deadline = settings.DATABASE_TIMEOUT
        for poll in count(1):
            with holder.transaction():
                holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                taking = holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
                if taking.fetchone() == (True,):
                    yield
                    return
            if poll % _POLLS_BETWEEN_WARNINGS == 0:
                logger.warning("Waiting for another process to finish migrating the database")
            time.sleep(_LOCK_POLL)


def allow_many_sockets() -> None:
    """A shell's usual limit of 1,024 open files would be reached at 250 tables."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, min(most, 65_536)), most))


def calm_garbage_collector() -> None:
    """Keep full collections rare and short, since each one pauses every socket. Call it after loading."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)
