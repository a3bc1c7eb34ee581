"""Players, their games and their places in the queue, for the ladder's tests."""

import asyncio
import threading
from contextlib import contextmanager
from unittest.mock import patch

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.bots.levels import LEVELS
from games.ladder import queue
from games.ladder.frames import Wish
from games.ladder.settling import settle
from games.live import dealing, runtime, setups
from games.models import Match, Rating
from games.referee.public import Ending
from games.referee.table import Seat


def people(*names):
    return [User.objects.create_user(name) for name in names]


def ticket(user, opened_at, socket="tab", **wish):
    return queue.Ticket(user.pk, socket, Wish(**wish), opened_at)


def rating(user, pool="duel"):
    return Rating.objects.get(user=user, pool=pool)


def deal(*players, kind="ranked"):
    """A player is a user, or a bot's key."""
    seats = [
        Seat(f"bot-{each}", each, each, LEVELS[each].rating) if each in LEVELS else Seat(str(each.pk), "")
        for each in players
    ]
    pool = "" if kind == "private" else "duel" if len(seats) == 2 else "four"
    return dealing.write_match("CODE", kind, setups.ranked_setup(), seats, pool=pool)


@transaction.atomic
def end(match, ending, left=(), at=None):
    """What recording does, without a table to record."""
    match.status = Match.Status.FINISHED if ending.places else Match.Status.VOID
    match.ended_at = at or timezone.now()
    match.save()
    players = list(match.players.order_by("seat"))
    for player in players:
        player.is_open, player.left = False, player.seat in left
        player.place = ending.places.index(player.seat) + 1 if ending.places else None
    if match.kind == "ranked":
        settle(match, players, ending)
    for player in players:
        player.save()
    return match


def play(*finishers, left=(), at=None, kind="ranked", bots_failed=False):
    ending = Ending(tuple(range(len(finishers))), bots_failed=bots_failed)
    return end(deal(*finishers, kind=kind), ending, left, at)


@contextmanager
def open_store():
    """The real store on a loop of its own, as in a worker, with no Celery behind it."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    with patch.object(runtime, "prompt", lambda cue: None):
        asyncio.run_coroutine_threadsafe(runtime.start(serving=False), loop).result()
    runtime.run(lambda hall: hall.store.check_in(hall.store.clock.now()))  # as a web process would have
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(runtime.stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
