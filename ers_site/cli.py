"""The `ers` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from ers_site import VERSION, folders

# These leave no data folder behind.
_STATELESS = {"judge", "verify", "simulate", "help", "version", "makemessages", "compilemessages"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"Slap {VERSION}\n")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "ers_site.settings"
    try:
        if _keeps_state(sys.argv[1:]):
            has_key = bool(os.environ.get("SECRET_KEY", "").strip())
            folders.prepare_data_folder(folders.data_folder(), with_key=not has_key)
        django.setup()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _keeps_state(arguments: list[str]) -> bool:
    return (
        bool(arguments)
        and arguments[0] not in _STATELESS
        and not {"-h", "--help", "--version"} & {*arguments}
    )
