"""Table codes, made to be read aloud and typed."""

import secrets

from games.live import runtime
from games.models import Match

# No 0, O, Q, D, 1, I, L, 2, Z, 5, S, 8, B, 6, G, U or V, which pass for one another; no vowels, so no words.
ALPHABET = "3479CFHJKMNPRTWXY"
LENGTH = 6


def new_code() -> str:
    """A code that no table has, and that no match remembers."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not _is_taken(code):
            return code


def _is_taken(code: str) -> bool:
    remembered = Match.objects.filter(table_code=code).exists()
    return remembered or runtime.run(lambda hall: hall.store.load(code)) is not None


def tidy(typed: str) -> str:
    """The code in whatever was typed or pasted, a whole link included."""
    last_part = typed.strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, last_part)).upper()
