"""`ers restore`."""

import signal
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from ers_site import backups
from ers_site.processes import startup


class Command(BaseCommand):
    help = "Puts a backup in place of the embedded site's data. A server that is running restarts on it."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by `ers backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        startup.require_sqlite("restore")
        aside = settings.DATA_DIR / f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}"
        # Windows has no signal to restart a server with, so one that is running must be stopped first.
        sole_use = startup.server_held_back if hasattr(signal, "SIGUSR1") else startup.sole_use_of_folder
        try:
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
                backups.unpack(file, Path(scratch))
                with sole_use():
                    backups.swap_in(Path(scratch), settings.DATA_DIR, aside)
        except (backups.BadBackup, OSError) as error:
            raise CommandError(f"Cannot restore {file}: {getattr(error, 'strerror', error)}.") from error
        self.stdout.write(f"Restored {file}. What was there before is in {aside}.")
