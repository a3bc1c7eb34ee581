"""The tasks of live play."""

from celery import shared_task
from django.db import IntegrityError
from django.utils import timezone

from games.live import capacity, claims, dealing, pulse, runtime
from games.live.tables import NoTable
from games.models import Match
from games.referee.commands import CancelStart, Command
from games.referee.refusal import Refused
from games.referee.table import Table


@shared_task
def show_pulse() -> None:
    pulse.beat(timezone.now())


@shared_task
def deal(code: str, match_id: str) -> None:
    """The work behind a private table's "Start"."""
    table = runtime.run(lambda hall: hall.tables.get(code))
    if table is None or table.starting is None or table.starting.match != match_id:
        return
    command = _claim_players(table, match_id)
    try:
        runtime.run(lambda hall: hall.tables.apply(code, command))
    except (Refused, NoTable):
        Match.objects.filter(id=match_id).delete()  # the table stopped waiting, and nobody saw this match


def _claim_players(table: Table, match_id: str) -> Command:
    if match := Match.objects.filter(id=match_id).first():
        return dealing.begin(match)
    if cause := capacity.why_closed():
        return CancelStart(match_id, cause)
    for number, seat in enumerate(table.seats):
        if not seat.bot and claims.current_table(int(seat.player), withdraw=True):
            return CancelStart(match_id, "busy", number)
    try:
        return dealing.begin(
            dealing.write_match(table.code, table.kind, table.setup, table.seats, match_id=match_id)
        )
    except IntegrityError:
        return CancelStart(match_id, "unavailable")
