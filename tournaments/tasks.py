"""Moves tournaments on. Every deadline is in the database, so any worker can take over at any moment."""

import logging
import threading
from contextlib import suppress
from datetime import datetime

from celery import shared_task
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.live import facade
from games.live.tables import NoTable
from games.matches import sources, tables
from games.matches.finish import record_match
from games.models import Match
from games.outages import OUTAGES, first_line
from games.referee.commands import Delayed, Void
from tournaments import board, lifecycle, pairing, schedules
from tournaments.models import Game, Tournament
from tournaments.state import State

logger = logging.getLogger(__name__)

Status = Tournament.Status

_running = threading.Lock()


@shared_task
def run_due() -> None:
    """A process makes one run at a time, so runs do not pile up behind a large deal."""
    if _running.acquire(blocking=False):
        try:
            run_due_at(timezone.now())
        finally:
            _running.release()


@shared_task
def open_scheduled() -> None:
    schedules.open_next(timezone.now())


def run_due_at(now: datetime) -> None:
    for tournament in Tournament.objects.filter(due_at__lte=now):
        try:
            advance(tournament, now)
        except OUTAGES as error:
            logger.warning("Tournament %s must wait: %s", tournament.pk, first_line(error))
        except Exception:
            logger.exception("Tournament %s could not be moved on", tournament.pk)


def advance(tournament: Tournament, now: datetime) -> None:
    """Safe to repeat, or to stop at any point."""
    if _has_deadline_passed(tournament, now):
        tournament = _meet_deadline(tournament, now)
    read_at, state = timezone.now(), State(tournament, now)
    _mend_tables(state)
    if tournament.status == Status.RUNNING and _play_on(state):
        read_at = timezone.now()
        tournament.refresh_from_db()
        state = State(tournament, now)
    board.publish(tournament, board.build(state, read_at))
    if tournament.status != Status.RUNNING and not any(game.table for game in state.games):
        unchanged = Tournament.objects.filter(pk=tournament.pk, due_at=tournament.due_at)
        unchanged.update(due_at=lifecycle.next_due(tournament))


def _has_deadline_passed(tournament: Tournament, now: datetime) -> bool:
    if tournament.status == Status.RUNNING:
        deadline = (
            tournament.paused_at + lifecycle.LONGEST_PAUSE if tournament.paused_at else tournament.ends_at
        )
    else:
        deadline = lifecycle.next_due(tournament)
    return deadline is not None and deadline <= now


def _meet_deadline(tournament: Tournament, now: datetime) -> Tournament:
    # A game that ended before the deadline counts, even if no worker has recorded it yet.
    unrecorded = tournament.games.filter(outcome=Game.Outcome.OPEN, match__in=facade.finished_matches())
    for match_id in unrecorded.values_list("match", flat=True):
        record_match(match_id)
    with lifecycle.changing(tournament.pk) as locked:
        if not _has_deadline_passed(locked, now):
            return locked
        if locked.paused_at:
            lifecycle.resume(locked, now)
        elif locked.status == Status.OPEN and locked.starts_at:
            try:
                lifecycle.start(locked, locked.starts_at)
            except ValidationError:
                lifecycle.finish(locked, now)
        else:
            lifecycle.finish(locked, now)
    return locked


def _play_on(state: State) -> bool:
    if state.bracket and state.bracket.is_over:
        with lifecycle.changing(state.tournament.pk) as locked:
            if locked.version == state.tournament.version:
                lifecycle.finish(locked, state.now)
        return True
    return not state.tournament.paused_at and pairing.next_games(state)


def _mend_tables(state: State) -> None:
    """Stops games that were decided or forfeited, and calls players whom a dying worker never called."""
    for game in state.games:
        if not (game.table and game.match_id):
            continue
        with suppress(NoTable):
            if game.outcome in (Game.Outcome.DECIDED, Game.Outcome.FORFEIT):
                facade.apply(game.table, Void(game.match_id, "abandoned", called_off=True))
            elif game.outcome == Game.Outcome.OPEN and not game.is_called:
                tables.open_if_never_made(Match.objects.get(pk=game.match_id))
                facade.apply(game.table, Delayed())
                users = (state.people[each].user_id for each in game.players)
                sources.dealt.send_robust(Match, user_ids=list(filter(None, users)))
                Game.objects.filter(pk=game.id).update(is_called=True)
