"""Opens a replay that a visitor has sent, keeping nothing of it."""

from collections.abc import Callable

from games.replays import file, playback
from games.replays.verifying import verify
from games.replays.worker import Worker

UPLOAD_BYTES = 8 * file.MEBIBYTE  # the page sends a file gzipped
OPENED_BYTES = 64 * file.MEBIBYTE
# One at work and one waiting. A process runs only a few replay requests at once, and viewers need the rest.
PLACES = 2

# Uploads have a child to themselves, so that they never delay the site's own replays.
_worker = Worker(PLACES)


def open_upload(receive: Callable[[int], bytes]) -> playback.Gzipped:
    """Verifies an uploaded replay and prepares it for playback. Raises Busy, Unreadable or DoesNotHold."""
    return playback.with_names(_worker.run(verify_and_prepare, lambda: receive(UPLOAD_BYTES + 1)))


def verify_and_prepare(raw: bytes) -> bytes:
    if len(raw) > UPLOAD_BYTES:
        raise file.too_large(UPLOAD_BYTES)
    replay = file.read(raw, OPENED_BYTES)
    verify(replay)
    return playback.prepare(replay)
