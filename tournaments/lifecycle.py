"""A tournament's course: opened, started, perhaps paused, finished. A refusal is a ValidationError.

All but `open_new` and `changing` take a tournament that `changing` has locked.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import chain
from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.ladder.entries import shown_ratings
from games.matches import codes
from tournaments import knockout
from tournaments.models import Entrant, Game, Tournament
from tournaments.state import State

LONGEST_PAUSE: Final = timedelta(minutes=30)
LONGEST_WAIT: Final = timedelta(days=30)  # for its start

Status = Tournament.Status


def open_new(tournament: Tournament) -> Tournament:
    while not tournament.code or Tournament.objects.filter(code=tournament.code).exists():
        (tournament.code,) = codes.new_codes(1)
    tournament.due_at = next_due(tournament)
    tournament.save(force_insert=True)
    return tournament


def next_due(tournament: Tournament) -> datetime | None:
    if tournament.status == Status.OPEN:
        return tournament.starts_at or tournament.created_at + LONGEST_WAIT
    return tournament.started_at if tournament.status == Status.RUNNING else None


@contextmanager
def changing(tournament_id: str, *, spares_pairings: bool = False) -> Iterator[Tournament]:
    """Locks the tournament, saves it afterwards, and has the worker show everyone what changed."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        yield tournament
        tournament.version += not spares_pairings
        tournament.due_at = timezone.now()
        tournament.save()


def start(tournament: Tournament, at: datetime) -> None:
    if tournament.status != Status.OPEN:
        return
    if tournament.is_arena:
        tournament.ends_at = at + timedelta(minutes=tournament.minutes)
    else:
        _draw(tournament)
    tournament.status, tournament.started_at = Status.RUNNING, at


def _draw(tournament: Tournament) -> None:
    able = tournament.entrants.filter(state=Entrant.State.IN, user__is_active=True)
    entrants = list(able.exclude(user__in=User.objects.banned()).order_by("id"))
    if len(entrants) < knockout.FEWEST:
        raise ValidationError(_("A knockout needs at least three players."))
    if tournament.seeding == Tournament.Seeding.RANDOM:
        random.SystemRandom().shuffle(entrants)
    else:
        shown = shown_ratings(tournament.pool, [each.user_id or 0 for each in entrants])
        entrants.sort(key=lambda each: -shown[each.user_id or 0])
    for seed, entrant in enumerate(entrants, 1):
        entrant.seed = seed
    Entrant.objects.bulk_update(entrants, ["seed"])


def resume(tournament: Tournament, now: datetime) -> None:
    """An arena gets back the time for which it was paused."""
    if tournament.paused_at and tournament.ends_at:
        tournament.ends_at += now - tournament.paused_at
    tournament.paused_at = None
    tournament.entrants.exclude(busy_since=None).update(busy_since=None)


def finish(tournament: Tournament, now: datetime) -> None:
    """Games that are still going are played out, and do not count."""
    if tournament.status == Status.FINISHED:
        return
    resume(tournament, now)
    tournament.status, tournament.ends_at = Status.FINISHED, min(now, tournament.ends_at or now)
    tournament.games.filter(outcome=Game.Outcome.OPEN).update(outcome=Game.Outcome.LATE)
    keep_places(tournament, now)


def keep_places(tournament: Tournament, now: datetime) -> None:
    state = State(tournament, now)
    came = (
        game.players if game.outcome != Game.Outcome.FORFEIT else [game.winner_id] for game in state.counted
    )
    placed = set(chain.from_iterable(came)) & state.places.keys()
    rows = [Entrant(id=each, place=state.places[each] if each in placed else None) for each in state.people]
    Entrant.objects.bulk_update(rows, ["place"], batch_size=200)
