"""The wait that a player earns by leaving ranked games or not showing up."""

import math
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db.models import F

from games.live import facade
from games.models import Conduct, Match, MatchPlayer

GAMES_PER_LAPSE = 3  # finishing this many wipes one lapse out
WAITS = tuple(timedelta(minutes=minutes) for minutes in (0, 1, 3, 10, 30, 60))  # the first is an accident


def lapse(user_id: int, now: datetime, *, showed_up: bool) -> None:
    """Records a game left or a no-show, and sets the player's wait. Call it in a transaction."""
    conduct, _ = Conduct.objects.select_for_update().get_or_create(user_id=user_id)
    conduct.games_left += showed_up
    conduct.no_shows += not showed_up
    conduct.games_owed = min(conduct.games_owed + GAMES_PER_LAPSE, GAMES_PER_LAPSE * len(WAITS))
    conduct.wait_until = now + WAITS[math.ceil(conduct.games_owed / GAMES_PER_LAPSE) - 1]
    conduct.save()


def credit(user_id: int) -> None:
    Conduct.objects.filter(user_id=user_id, games_owed__gt=0).update(games_owed=F("games_owed") - 1)


def with_wait_coming(games_owed: Mapping[int, int]) -> list[int]:
    """Those of these users who have left games, which others are still playing, that will earn them a wait.

    A lapse is written down only when its match ends, by when a quick leaver could have spoiled ten more.
    """
    given_up = MatchPlayer.objects.filter(
        user__in=games_owed, is_open=False, match__status=Match.Status.OPEN, match__rated=True
    )
    seats = list(given_up.values_list("user", "seat", "match__table_code"))
    tables = facade.load_tables([code for _, _, code in seats])
    lapses = Counter(
        user
        for (user, seat, _), table in zip(seats, tables, strict=True)
        if table and table.match and seat in table.match.game.left
    )
    return [user for user, count in lapses.items() if count > (0 if games_owed[user] else 1)]
