"""Django's PostgreSQL backend with deadlines. It keeps nothing in a session, so PgBouncer may share those."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django.db.backends.base.base import NO_DB_ALIAS
from django.db.backends.postgresql import base

from ers_site.postgres.pool import Connection, Pool


class DatabaseWrapper(base.DatabaseWrapper):
    _connection_pools: ClassVar[dict[str, Pool]] = {}
    _configure_connection: Callable[[Connection], None]
    # Seconds. A server or a worker sets it once it has migrated; an operator's command may take its time.
    deadline: ClassVar[int | None] = None

    @property
    def pool(self) -> Pool | None:
        options = self.settings_dict["OPTIONS"].get("pool")
        if not options or self.alias == NO_DB_ALIAS:
            return None
        if self.alias not in self._connection_pools:
            parameters = self.get_connection_params() | {"autocommit": True}
            pool = Pool(kwargs=parameters, configure=self._configure_connection, **options)
            # Of two threads that race to here, one's pool is never opened.
            self._connection_pools.setdefault(self.alias, pool)
        return self._connection_pools[self.alias]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.deadline = self.deadline
        return connection

    def _set_autocommit(self, autocommit: bool) -> None:
        """A transaction whose connection fell silent would keep its locks, unless the server ends it.

        Those that wait behind it end too, or each would hold the locks for a deadline of its own in turn.
        """
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if self.deadline and not autocommit:
            limits = ("idle_in_transaction_session_timeout", "lock_timeout")
            with self.wrap_database_errors:
                self.connection.execute(
                    "; ".join(f"SET LOCAL {name} = '{self.deadline}s'" for name in limits)
                )

    def chunked_cursor(self) -> Any:
        """Outside a transaction, a server-side cursor would belong to the session."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    @contextmanager
    def unpooled(self) -> Iterator[Connection]:
        """A connection of its own. The pool would retry a failure for a while, then hide why."""
        with (
            self.wrap_database_errors,
            Connection.connect(**self.get_connection_params(), autocommit=True) as own,
        ):
            yield own
