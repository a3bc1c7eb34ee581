"""Keeps the database's pool for those who are using it."""

from django.db import connection


def release_connection() -> None:
    """Give this thread's connection back to the pool, if there is one and no transaction needs it."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
