"""Settles the matches whose own task or live state was lost."""

import logging
from datetime import UTC, datetime, timedelta

from django.db import transaction

from games.live import runtime
from games.live.hall import Hall
from games.models import Match, MatchPlayer
from games.replays.recording import try_to_record

logger = logging.getLogger(__name__)

# A row is written a moment before its live state.
DEALING_TIME = timedelta(seconds=15)


def sweep_matches(now: datetime) -> None:
    for match_id in runtime.run(lambda hall: hall.store.finished()):
        try_to_record(match_id)
    born = runtime.run(lambda hall: hall.store.born())
    lost_before = max(now - DEALING_TIME, datetime.fromtimestamp((born or 0) / 1000, UTC))
    old = Match.objects.filter(status=Match.Status.OPEN, created_at__lt=lost_before)
    old_ids = list(old.values_list("id", flat=True))

    async def find_lost(hall: Hall) -> list[str]:
        return [match_id for match_id in old_ids if not await hall.store.holds(match_id)]

    for match_id in runtime.run(find_lost):
        _void_lost(match_id, now)


@transaction.atomic
def _void_lost(match_id: str, now: datetime) -> None:
    # The store also lets go of a match that has just been recorded, which is then no longer open.
    still_open = Match.objects.filter(id=match_id, status=Match.Status.OPEN)
    if still_open.update(status=Match.Status.VOID, void_cause="lost", ended_at=now):
        MatchPlayer.objects.filter(match_id=match_id).update(is_open=False)
        logger.warning("Match %s has no live state, so it is void", match_id)
