"""Brings a match into being: first its row, which claims its players, then its live state."""

import logging
import random
from collections.abc import Sequence

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec.structs import replace

from games.live import runtime
from games.live.hall import Hall
from games.models import Match, MatchPlayer, new_match_id
from games.referee.commands import Begin
from games.referee.setup import Kind, Setup
from games.referee.table import Seat, Starting, Table
from games.rules.deal import Deal, deal

logger = logging.getLogger(__name__)


@transaction.atomic
def write_match(
    code: str,
    kind: Kind,
    setup: Setup,
    seats: Sequence[Seat],
    *,
    pool: str = "",
    match_id: str = "",
    first: int | None = None,
) -> Match:
    """Raises IntegrityError, having written nothing, if one of the players is in another match."""
    dealt = deal(setup.rules, len(seats), random.SystemRandom(), settings.HAND_SIZE)
    match = Match.objects.create(
        id=match_id or new_match_id(),
        table_code=code,
        kind=kind,
        pool=pool,
        setup=msgspec.to_builtins(setup),
        deal=msgspec.to_builtins(dealt if first is None else replace(dealt, first=first)),
    )
    MatchPlayer.objects.bulk_create(
        MatchPlayer(
            match=match,
            seat=number,
            user_id=None if seat.bot else int(seat.player),
            bot=seat.bot or "",
            is_open=not seat.bot,
            rating_before=seat.rating,
        )
        for number, seat in enumerate(seats)
    )
    logger.info("Match %s is dealt", match.id)
    return match


def begin(match: Match) -> Begin:
    return Begin(match.id, msgspec.convert(match.deal, Deal))


def open_table(match: Match, seats: Sequence[Seat]) -> None:
    """Make a new table for a match whose row is committed. Repeating this changes nothing."""
    table = Table(match.table_code, match.table_kind, msgspec.convert(match.setup, Setup), list(seats))
    table.starting = Starting(match.id, at=0)  # the deal comes in the same commit, so this never times out
    runtime.run(lambda hall: hall.tables.create(table, begin(match)))


def finish_dealing(match: Match) -> bool:
    """Make the table of a match whose dealer died before doing so. False: it was dealt, then lost."""

    async def was_never_dealt(hall: Hall) -> bool:
        born = await hall.store.born()
        is_whole = born is not None and born <= match.created_at.timestamp() * 1000
        return is_whole and not await hall.store.holds(match.id)

    if not runtime.run(was_never_dealt):
        return False
    seats = [
        Seat(
            f"bot-{each.bot}" if each.bot else str(each.user_id),
            each.name,
            each.bot or None,
            each.rating_before,
        )
        for each in match.players.select_related("user").order_by("seat")
    ]
    open_table(match, seats)
    return True
