"""Whether a new game may start."""

from typing import Literal

from django.conf import settings

from games.models import Maintenance, Match


def is_full() -> bool:
    """Refusing the next game keeps the running ones quick."""
    return bool(Match.objects.filter(status=Match.Status.OPEN).count() >= settings.MAX_GAMES)


def why_closed() -> Literal["maintenance", "full"] | None:
    if Maintenance.objects.exists():
        return "maintenance"
    return "full" if is_full() else None
