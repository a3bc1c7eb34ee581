"""The tables that their hosts have listed for anyone to join."""

from contextlib import suppress
from typing import Any, Final

from django.dispatch import receiver

from accounts.models import Block
from games.live import facade
from games.matches import sources
from games.outages import OUTAGES
from games.referee.table import Table
from games.rules.house import MAX_SEATS
from social.models import OpenTable

SHOWN: Final = 6
_LOOKED_AT: Final = 30


@receiver(sources.changed)
def _note(table: Table, **_: Any) -> None:
    """Only the sweep takes rows away, so tasks that run out of order lose none."""
    if table.listed:
        OpenTable.objects.get_or_create(code=table.code)


def with_free_seats(user_id: int | None) -> list[Table]:
    """Those at which this user could sit down beside somebody, the ones between games first."""
    codes = list(OpenTable.objects.order_by("-listed_at").values_list("code", flat=True)[:_LOOKED_AT])
    tables = []
    with suppress(*OUTAGES):
        tables = [table for table in facade.load_tables(codes) if table and _has_room(table, str(user_id))]
    if tables and user_id:
        blocks = Block.objects.filter(user=user_id).values_list("blocked", flat=True)
        avoided = set(map(str, blocks.union(Block.objects.filter(blocked=user_id).values_list("user"))))
        tables = [table for table in tables if avoided.isdisjoint((table.host, table.owner))]
    tables.sort(key=lambda table: table.running is not None)
    return [table for table in tables if sources.admits(table, user_id)][:SHOWN]


def _has_room(table: Table, player: str) -> bool:
    seats = [seat for seat in table.seats if not seat.gone]
    is_open = table.listed and not table.locked and player not in table.removed
    return is_open and len(seats) < MAX_SEATS and any(seat.socket for seat in seats)


def clear_away() -> None:
    codes = list(OpenTable.objects.values_list("code", flat=True))
    gone = [
        code
        for code, table in zip(codes, facade.load_tables(codes), strict=True)
        if not (table and table.listed)
    ]
    OpenTable.objects.filter(code__in=gone).delete()
