"""`ers backup`."""

import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from ers_site import backups
from ers_site.processes import startup


class Command(BaseCommand):
    help = "Saves the embedded site's users, matches, live tables and secret key. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the ZIP file to make")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        startup.require_sqlite("backup")
        if not (settings.DATA_DIR / backups.DATABASE).exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR}. Is ERS_DATA_DIR right?")
        if file.exists():
            raise CommandError(f"{file} exists. Choose another name.")
        try:
            backups.back_up(settings.DATA_DIR, file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from error
        self.stdout.write(f"Saved {file}. It holds password hashes and the secret key, so keep it private.")
