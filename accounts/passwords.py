"""Limits how many passwords are hashed at once, so that a rush of sign-ins cannot slow the site."""

import os
import threading

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from accounts.database import release_connection

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
AT_ONCE = max(_CORES // 2, 1)

_turns = threading.BoundedSemaphore(AT_ONCE)


class Hasher(PBKDF2PasswordHasher):
    """Django's own hash. Every page that sets or checks a password comes through `encode`."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if connection.in_atomic_block:
            # The admin adds a user in a transaction, whose locks must not wait behind a crowd.
            return super().encode(password, salt, iterations)
        release_connection()
        with _turns:
            return super().encode(password, salt, iterations)
