"""Table set-ups, with the timings that this site is configured for."""

from django.conf import settings
from msgspec.structs import replace

from games.referee.setup import Pace, Setup
from games.rules.house import CLASSIC, RANKED, Rules


def setup(rules: Rules = CLASSIC, pace: Pace = "normal", turn_ms: int | None = None) -> Setup:
    return Setup(rules, pace, settings.PACES_MS[pace], turn_ms or settings.TURN_MS, settings.COUNTDOWN_MS)


def ranked_setup() -> Setup:
    return setup(replace(RANKED, limit=settings.RANKED_LIMIT or RANKED.limit))
