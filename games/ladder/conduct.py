"""The wait that a player earns by leaving ranked games or not showing up."""

import math
from datetime import datetime, timedelta

from django.db.models import F

from games.live import runtime
from games.models import Conduct, Match, MatchPlayer

GAMES_PER_LAPSE = 3  # finishing this many wipes one lapse out
WAITS = tuple(timedelta(minutes=minutes) for minutes in (0, 1, 3, 10, 30, 60))  # the first is an accident


def lapse(user_id: int, now: datetime, *, showed_up: bool) -> None:
    """Call it in a transaction."""
    conduct, _ = Conduct.objects.select_for_update().get_or_create(user_id=user_id)
    conduct.games_left += showed_up
    conduct.no_shows += not showed_up
    conduct.games_owed = min(conduct.games_owed + GAMES_PER_LAPSE, GAMES_PER_LAPSE * len(WAITS))
    conduct.wait_until = now + WAITS[math.ceil(conduct.games_owed / GAMES_PER_LAPSE) - 1]
    conduct.save()


def credit(user_id: int) -> None:
    Conduct.objects.filter(user_id=user_id, games_owed__gt=0).update(games_owed=F("games_owed") - 1)


def has_wait_coming(user_id: int, games_owed: int) -> bool:
    """Whether games that the user has left, but which others are still playing, will earn a wait.

    A lapse is written down only when its match ends, by when a quick leaver could have spoiled ten more.
    """
    given_up = MatchPlayer.objects.filter(
        user_id=user_id, is_open=False, match__status=Match.Status.OPEN, match__kind=Match.Kind.RANKED
    )
    lapses = sum(_has_left(*seat) for seat in given_up.values_list("match__table_code", "seat"))
    return lapses > (0 if games_owed else 1)


def _has_left(code: str, seat: int) -> bool:
    table = runtime.run(lambda hall: hall.tables.get(code))
    return table is not None and table.match is not None and seat in table.match.game.left
