"""Django's command for making an admin, fitted to a fresh install."""

import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connections

from accounts.models import User


class Command(createsuperuser.Command):
    # An empty database is set up below, so a warning about it would mislead.
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        database = options["database"]
        if User._meta.db_table not in connections[database].introspection.table_names():
            call_command("migrate", database=database, interactive=False, verbosity=0)
        if not options["interactive"] and not options["email"]:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)
