"""`ers recompute_ladder` rebuilds the ratings from the ledger."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from games.ladder.recompute import recompute


class Command(BaseCommand):
    help = "Recompute every rating by replaying the ledger, and correct any that differ."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing, and exit 1 if any differ")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        try:
            recount = recompute(repair=not check)
        except Error as error:
            why = str(error).partition("\n")[0]
            raise CommandError(f"cannot read the ladder ({why}); try `ers migrate`", returncode=2) from None
        self.stdout.write(f"Ledger entries: {recount.entries}. Ratings: {recount.ratings}.")
        if not recount.wrong:
            self.stdout.write("Every rating agrees with the ledger.")
        elif check:
            raise CommandError(f"ratings that differ from the ledger: {recount.wrong}")
        else:
            self.stdout.write(f"Ratings corrected: {recount.wrong}.")
