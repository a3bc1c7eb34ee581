"""`ers verify FILE` plays a replay through the rules again."""

import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.referee.events import CardLaid
from games.replays import file
from games.replays.verifying import DoesNotHold, verify
from games.stats.slaps import judged_slaps

# Exit statuses.
DOES_NOT_HOLD = 1
UNREADABLE = 2


class Command(BaseCommand):
    help = "Play a replay through the rules again, and name the first move or verdict that does not hold."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a downloaded replay, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            replay = file.read(_read(options["file"]))
            ending = verify(replay)
        except file.Unreadable as error:
            raise CommandError(str(error), returncode=UNREADABLE) from None
        except DoesNotHold as error:
            raise CommandError(f"The replay does not hold. {error}", returncode=DOES_NOT_HOLD) from None
        cards = sum(isinstance(event, CardLaid) for event in replay.events)
        slaps = len(list(judged_slaps(replay.events)))
        self.stdout.write(f"The replay holds. Cards: {cards}. Slaps: {slaps}.")
        if ending.places:
            self.stdout.write(f"Seats from first place to last: {', '.join(map(str, ending.places))}.")
        else:
            self.stdout.write(f"The match is void: {ending.void}.")


def _read(name: str) -> bytes:
    """One byte more than a replay may have, at most, so that an endless input is refused too."""
    if name == "-" and sys.stdin is None:
        raise file.Unreadable("Cannot read standard input: it is closed.")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
            return source.read(file.MAX_BYTES + 1)
    except OSError as error:
        raise file.Unreadable(f"Cannot read {name}: {error.strerror}.") from None
