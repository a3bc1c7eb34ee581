"""The tasks that deal and record matches, and the sweep that makes up for any that was lost.

Their names are fixed, since tasks wait in Redis across an upgrade.
"""

import logging
from datetime import datetime, timedelta

from celery import shared_task
from django.utils import timezone

from games.live import facade
from games.live.tables import NoTable
from games.matches import claims, sources
from games.matches.finish import Outcome, check_running_match, finish_match, record_match
from games.matches.start import CannotStart, Player, begin_at_waiting_table, start_match, why_closed
from games.models import Match
from games.referee.commands import CancelStart, Command, Expel
from games.referee.public import Ending
from games.referee.table import Seat, Table

logger = logging.getLogger(__name__)

# A row is written a moment before its live state.
DEALING_TIME = timedelta(seconds=15)


@shared_task(name="games.live.tasks.deal")
def deal(code: str, match_id: str) -> None:
    """The work behind a waiting room's "Start"."""
    table = facade.load_table(code)
    if table is None or table.starting is None or table.starting.match != match_id:
        return
    if match := Match.objects.filter(id=match_id).first():
        begin_at_waiting_table(match)  # an earlier try got as far as the row
        return
    if table.starting.by and not why_closed():
        claims.current_table(int(table.starting.by), withdraw=True)
    players = [_player(table, seat) for seat in table.seats]
    try:
        start_match(sources.named(table.source or sources.LOBBY.name), table.setup, players, at=table)
    except CannotStart as refusal:
        try:
            facade.apply(code, _call_off(table, match_id, refusal))
        except NoTable:
            return


def _player(table: Table, seat: Seat) -> Player:
    if table.screen and seat.is_local:
        holder = int(table.screen.player)
        own = holder if table.screen_of(seat.player) else None
        return Player(own, alias=seat.name, holder_id=holder, look=seat.avatar, colour=seat.colour)
    alias = seat.name if seat.has_alias else ""
    return Player(None if seat.bot else int(seat.player), seat.bot or "", seat.rating, alias)


def _call_off(table: Table, match_id: str, refusal: CannotStart) -> Command:
    if refusal.cause == "banned":
        culprit = table.screen if table.screen and table.is_shared else table.seats[refusal.seat or 0]
        return Expel(culprit.player)  # losing a seat stops the deal
    return CancelStart(match_id, refusal.cause, refusal.seat)


@shared_task
def announce_change(code: str) -> None:
    if table := facade.load_table(code):
        sources.changed.send(Table, table=table)


@shared_task
def check_slaps(match_id: str) -> None:
    check_running_match(match_id)


@shared_task(name="games.replays.tasks.record")
def record(match_id: str) -> None:
    try:
        record_match(match_id)
    except Exception:
        logger.exception("Match %s could not be recorded yet", match_id)


@shared_task(name="games.replays.tasks.sweep")
def sweep() -> None:
    sweep_matches(timezone.now())


def sweep_matches(now: datetime) -> None:
    for match_id in facade.finished_matches():
        record(match_id)
    lost_before = max(filter(None, (now - DEALING_TIME, facade.store_created_at())))
    old = Match.objects.filter(status=Match.Status.OPEN, created_at__lt=lost_before)
    # The store also lets go of a match that has just been recorded, which is then no longer open.
    for match_id in facade.missing_matches(list(old.values_list("id", flat=True))):
        try:
            if finish_match(match_id, Outcome(Ending(void="lost"), now)):
                logger.warning("Match %s has no live state, so it is void", match_id)
        except Exception:
            logger.exception("Match %s could not be voided yet", match_id)
    claims.expel_banned_players()
