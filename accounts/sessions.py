"""Django's sessions in the database, for pages and sockets alike."""

import re
from typing import Any

from django.contrib.sessions.backends import db

from accounts.database import select

_STORED = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > CURRENT_TIMESTAMP"


class SessionStore(db.SessionStore):
    """Stored sessions are signed with this class's name, which must therefore stay as Django's."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, such as a NUL, which PostgreSQL refuses to compare.
        super().__init__(session_key if re.fullmatch(r"[a-z0-9]+", session_key or "") else None)

    def load(self) -> dict[str, Any]:
        stored = select(_STORED, self.session_key or "")
        # Django's own `load` also forgets a key that leads to no session.
        return self.decode(stored[0][0]) if stored else super().load()
