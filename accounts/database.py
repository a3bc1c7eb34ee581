"""What the ORM has no way to say: giving a connection back early, and plain SQL."""

from typing import Any

from django.db import connection


def release_connection() -> None:
    """Give this thread's connection back to the pool, if there is one and no transaction needs it."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()


def select(sql: str, *parameters: int | str) -> list[tuple[Any, ...]]:
    """For a query that pages run so often that building it would cost more than answering it.

    It must suit SQLite and PostgreSQL alike, and select only integers and text.
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
