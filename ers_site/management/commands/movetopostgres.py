"""`ers movetopostgres`."""

from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from accounts.models import User
from ers_site import backups, database_copy
from ers_site.processes import startup

SOURCE = "embedded"


class Command(BaseCommand):
    help = "Copies the database in the data folder to an empty PostgreSQL database at DATABASE_URL."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        path = settings.DATA_DIR / backups.DATABASE
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if not path.exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR}. Is ERS_DATA_DIR right?")
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
        connections.settings[SOURCE] = connection.settings_dict | sqlite
        with startup.sole_use_of_folder():
            startup.require_services()
            startup.migrate()
            if User.objects.exists():
                raise CommandError("The database at DATABASE_URL already has users. Move to an empty one.")
            call_command("migrate", database=SOURCE, interactive=False, verbosity=0)
            rows = database_copy.copy_rows(SOURCE, DEFAULT_DB_ALIAS)
        self.stdout.write(f"Copied {rows} rows. {path} is still whole, and unused while DATABASE_URL is set.")
