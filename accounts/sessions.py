"""Django's sessions in the database, for pages and sockets alike."""

import re

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Stored sessions are signed with this class's name, which must therefore stay as Django's."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, such as a NUL, which PostgreSQL refuses to compare.
        super().__init__(session_key if re.fullmatch(r"[a-z0-9]+", session_key or "") else None)
