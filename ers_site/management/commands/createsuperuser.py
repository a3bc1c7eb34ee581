"""`ers createsuperuser`, made to work before the first `ers serve` too."""

from django.contrib.auth.management.commands import createsuperuser

from ers_site.processes import startup


class Command(createsuperuser.Command):
    def run_from_argv(self, argv: list[str]) -> None:
        if not {"-h", "--help"} & {*argv}:
            startup.require_services()
            startup.migrate()
        super().run_from_argv(argv)
