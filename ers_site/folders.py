"""Where this copy of Slap is installed, and the data folder, which holds all local state."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_PACKAGE = Path(__file__).resolve().parent
# The folder that holds ers_site and the apps.
ROOT = _PACKAGE.parent
# The root of the clone, or None in an installed copy.
CLONE = None if (_PACKAGE / "shipped").exists() else ROOT
# The folder that holds templates/ and locale/, which a wheel carries inside this package.
SHARED = CLONE or _PACKAGE / "shipped"

_KEY_FILE = "secret_key"


def data_folder() -> Path:
    if stated := os.environ.get("ERS_DATA_DIR", "").strip():
        return Path(stated).expanduser().resolve()
    # In a clone, `ers createsuperuser` must find the database that `make run` serves.
    return CLONE / ".data" if CLONE else platformdirs.user_data_path("slap-ers", appauthor=False)


def prepare_data_folder(folder: Path, *, with_key: bool) -> None:
    """Make whatever is missing. Processes that do so at the same time end up with the same key."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "setup.lock"):
            if with_key and not saved_key(folder):
                _save_key(folder)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({error.strerror}). Set ERS_DATA_DIR to another."
        ) from error


def saved_key(folder: Path) -> str:
    """The secret key, or "" before the first start."""
    try:
        return (folder / _KEY_FILE).read_text(errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""


def _save_key(folder: Path) -> None:
    # A temporary file is readable by its owner alone, and the rename shows it to others only when whole.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / _KEY_FILE)
