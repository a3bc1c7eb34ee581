"""Returns a database connection to the pool before slow work that does not need it."""

from django.db import connection


def release_connection() -> None:
    """Give this thread's connection back to the pool, if there is one and no transaction needs it."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
