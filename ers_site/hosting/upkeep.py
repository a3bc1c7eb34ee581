"""Keeps a site small and safe without its operator: daily backups, and removing what has grown old."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Final

from accounts.tasks import delete_in_batches
from ers_site import backups
from games.models import Case, Replay
from solo.models import Run

BACKUP_EVERY: Final = timedelta(days=1)
_NAME: Final = "slap-%Y-%m-%d-%H%M%S.zip"
_OURS: Final = re.compile(r"slap-\d{4}-\d\d-\d\d-\d{6}\.zip")


def back_up_if_due(folder: Path, kept: int, now: datetime) -> None:
    """Makes the daily backup if it is due, and only then deletes its own backups beyond the newest `kept`."""
    shelf = folder / "backups"
    shelf.mkdir(mode=0o700, exist_ok=True)
    made = sorted(path for path in shelf.iterdir() if _OURS.fullmatch(path.name))
    latest, due_after = (moment.astimezone(UTC).strftime(_NAME) for moment in (now, now - BACKUP_EVERY))
    if not any(due_after < path.name <= latest for path in made):
        backups.back_up(folder, shelf / latest)
        for old in made[::-1][kept - 1 :]:
            old.unlink()


def remove_older_than(days: int, now: datetime) -> None:
    """Deletes old private replays and guests' runs, except those in an open case. Match results stay."""
    before, in_doubt = now - timedelta(days=days), Case.objects.filter(status=Case.Status.OPEN)
    private = Replay.objects.filter(match__listed=False, match__rated=False, match__ended_at__lt=before)
    delete_in_batches(private.exclude(match__cases__in=in_doubt))
    runs = Run.objects.filter(user__is_guest=True, started_at__lt=before)
    delete_in_batches(runs.exclude(pk__in=in_doubt.values("run")))
