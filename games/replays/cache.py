"""Files that are made once and kept in the data folder, which drops those that were used longest ago."""

import hashlib
import io
import logging
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO
from weakref import WeakValueDictionary

from django.conf import settings
from filelock import FileLock

from games.replays import worker
from games.replays.file import MEBIBYTE

logger = logging.getLogger(__name__)

MAX_BYTES = 256 * MEBIBYTE
MAX_FILES = 1000

_locks: "WeakValueDictionary[str, threading.Lock]" = WeakValueDictionary()
_locks_guard = threading.Lock()


def folder() -> Path:
    return Path(settings.DATA_DIR) / "replay-cache"


def fetch(key: str, make: Callable[[], bytes]) -> BinaryIO:
    """The key's file, open. If it is missing, one caller makes it while the rest wait. Raises Busy."""
    path = folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.kept"
    if kept := _open(path):
        return kept
    with _locks_guard:
        lock = _locks.setdefault(key, threading.Lock())
    with worker.holding(lock, worker.PATIENCE):
        return _open(path) or _make(path, make)


def _open(path: Path) -> BinaryIO | None:
    try:
        os.utime(path)
        return path.open("rb")
    except OSError:
        return None


def _make(path: Path, make: Callable[[], bytes]) -> BinaryIO:
    with ExitStack() as stack:
        # Web processes may share the folder. Without this lock, the worst is that both do the work.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_name(f"{path.name[:2]}.lock"), worker.PATIENCE))
        if kept := _open(path):
            return kept
        content = make()
        try:
            _write(path, content)
            _trim(path.parent)
        except OSError as error:
            logger.warning("A prepared replay could not be kept: %s", error)
        return io.BytesIO(content)


def _write(path: Path, content: bytes) -> None:
    """The file appears whole or not at all, even if the power fails."""
    draft = path.with_suffix(f".{os.getpid()}.kept")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _trim(where: Path) -> None:
    files = []
    for path in where.glob("*.kept"):
        with suppress(FileNotFoundError):
            facts = path.stat()
            files.append((facts.st_mtime_ns, facts.st_size, path))
    total = 0
    for count, (_used, size, path) in enumerate(sorted(files, reverse=True), 1):
        total += size
        if total > MAX_BYTES or count > MAX_FILES:
            with suppress(OSError):  # Windows keeps a file that is being sent.
                path.unlink()
