"""PostgreSQL connections with a deadline, and a pool that tells a busy database from one that is down.

The client keeps the deadlines. A server's `statement_timeout` is never heard over a silent connection,
and TCP's keepalives are answered by any proxy on the way.
"""

import logging
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any, Self

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

logger = logging.getLogger(__name__)

_CHECK_DEADLINE = 2  # seconds, like all times here
_ROUND = 0.1
# A request waits for a connection through all of these, unless the database is down at the end of one.
WAITS = (3, 7, 10)


class Silent(psycopg.OperationalError):
    """The database sent nothing within the deadline."""


class Connection(psycopg.Connection[Any]):
    """After a query has missed its deadline, the connection is closed."""

    deadline: float | None = None
    opened_at = 0.0  # on the monotonic clock
    # Whether the latest attempt of this process to connect, or to check a connection, succeeded.
    is_database_up = True

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            connection = super().connect(*args, **kwargs)
        except psycopg.OperationalError:
            Connection.is_database_up = False
            raise
        Connection.is_database_up = True
        connection.deadline, connection.opened_at = _CHECK_DEADLINE, time.monotonic()
        return connection

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        if self.deadline is None:
            return super().wait(gen, *args, **kwargs)
        try:
            return super().wait(_until_silent(gen, self.deadline), _ROUND)
        except Silent as error:
            logger.warning("%s", error)
            self._abandon()
            raise

    def _abandon(self) -> None:
        """A query that is only slow would otherwise go on, and keep its place on the server."""
        if psycopg.capabilities.has_cancel_safe():
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=1)
        self.pgconn.finish()


def _until_silent(steps: Generator[Any, Any, Any], deadline: float) -> Generator[Any, Any, Any]:
    """Drives psycopg's generator, and raises Silent if the server sends nothing for `deadline` seconds.

    It counts polls, not clock time, so that a stall of this process is not blamed on the database.
    """
    silent_rounds = 0
    try:
        wanted = next(steps)
        while silent_rounds * _ROUND < deadline:
            ready = yield wanted
            silent_rounds = 0 if ready else silent_rounds + 1
            wanted = steps.send(ready)
    except StopIteration as end:
        return end.value
    raise Silent(f"PostgreSQL did not answer for {deadline:g} s.")


class Pool(ConnectionPool[Connection]):
    def __init__(self, **options: Any) -> None:
        super().__init__(connection_class=Connection, check=self._check_or_renew, open=False, **options)
        self._renewed_at = 0.0

    def getconn(self, timeout: float | None = None) -> Connection:
        """With no `timeout`, it waits long for its turn, but not for a database that is down."""
        if timeout is not None:
            return super().getconn(timeout)
        for wait in WAITS:
            with suppress(PoolTimeout):
                return super().getconn(wait)
            if not Connection.is_database_up:
                raise PoolTimeout("PostgreSQL cannot be reached.")
        raise PoolTimeout(f"All {self.max_size} connections to PostgreSQL were busy for {sum(WAITS)} s.")

    def is_exhausted(self) -> bool:
        """Whether a request that asked now would wait for more than a few seconds."""
        self.open()
        try:
            self.putconn(self.getconn(WAITS[0]))
        except PoolTimeout:
            return True
        return False

    def _check_or_renew(self, connection: Connection) -> None:
        connection.deadline = _CHECK_DEADLINE
        try:
            self.check_connection(connection)
        except psycopg.Error:
            # The other connections are probably dead too, and checking each would take seconds.
            if connection.opened_at > self._renewed_at:
                self._renewed_at = time.monotonic()
                Connection.is_database_up = False
                self.drain()
            raise
        Connection.is_database_up = True
