"""Opens a replay that a visitor has sent, keeping nothing of it."""

import threading
from collections.abc import Callable

from games.replays import file
from games.replays.showing import gzipped_show
from games.replays.verifying import verify

UPLOAD_BYTES = 8 * file.MEBIBYTE  # the page sends a file gzipped
OPENED_BYTES = 64 * file.MEBIBYTE
PATIENCE = 10  # seconds

# A large file takes a few hundred megabytes to read, so a process reads one at a time.
_reading = threading.Lock()


class Busy(Exception):
    """Other files kept this one waiting for too long."""


def open_upload(receive: Callable[[int], bytes]) -> bytes:
    """The gzipped show of a file that holds. Raises Busy, Unreadable or DoesNotHold."""
    if not _reading.acquire(timeout=PATIENCE):
        raise Busy
    try:
        raw = receive(UPLOAD_BYTES + 1)
        if len(raw) > UPLOAD_BYTES:
            raise file.too_large(UPLOAD_BYTES)
        replay = file.read(raw, OPENED_BYTES)
        verify(replay)
        return gzipped_show(replay)
    finally:
        _reading.release()
