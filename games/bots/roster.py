"""The bots that may be seated."""

from games.bots.levels import LEVELS, Level
from games.models import Bot


def on_duty() -> dict[str, Level]:
    """Those that no operator has switched off, from beginner to expert. There may be none."""
    off = set(Bot.objects.filter(is_on=False).values_list("key", flat=True))
    return {key: level for key, level in LEVELS.items() if key not in off}
