"""Brings a match into being: first its row, which claims its players, then its live state."""

import random
from collections.abc import Sequence

import msgspec
from django.conf import settings
from django.db import transaction

from games.live import runtime
from games.models import Match, MatchPlayer, new_match_id
from games.referee.commands import Begin
from games.referee.setup import Kind, Setup
from games.referee.table import Seat, Starting, Table
from games.rules.deal import Deal, deal


@transaction.atomic
def write_match(
    code: str, kind: Kind, setup: Setup, seats: Sequence[Seat], *, pool: str = "", match_id: str = ""
) -> Match:
    """Raises IntegrityError, having written nothing, if one of the players is in another match."""
    match = Match.objects.create(
        id=match_id or new_match_id(),
        table_code=code,
        kind=kind,
        pool=pool,
        setup=msgspec.to_builtins(setup),
        deal=msgspec.to_builtins(deal(setup.rules, len(seats), random.SystemRandom(), settings.HAND_SIZE)),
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
    return match


def begin(match: Match) -> Begin:
    return Begin(match.id, msgspec.convert(match.deal, Deal))


def open_table(match: Match, seats: Sequence[Seat]) -> None:
    """Make a new table for a match whose row is committed. Repeating this changes nothing."""
    table = Table(match.table_code, match.table_kind, msgspec.convert(match.setup, Setup), list(seats))
    table.starting = Starting(match.id, at=0)  # the deal comes in the same commit, so this never times out
    runtime.run(lambda hall: hall.tables.create(table, begin(match)))
