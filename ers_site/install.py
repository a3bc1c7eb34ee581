"""Where this copy of Slap lies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The folder that holds ers_site, accounts and games.
ROOT = _PACKAGE.parent
# The root of the clone, or None in an installed copy.
CLONE = None if (_PACKAGE / "shipped").exists() else ROOT
# The folder that holds templates/ and locale/, which a wheel carries inside this package.
SHARED = CLONE or _PACKAGE / "shipped"
