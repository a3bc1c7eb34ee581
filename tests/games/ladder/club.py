"""Players, their games and their places in the queue, for the ladder's tests."""

import asyncio
import random
import threading
from contextlib import contextmanager
from unittest.mock import patch

import msgspec

from accounts.models import User
from games.bots.levels import LEVELS
from games.ladder import queue
from games.ladder.frames import QueueRequest
from games.live import runtime
from games.matches import sources
from games.matches.finish import Outcome, finish_match
from games.models import Match, Rating
from games.referee.public import Ending
from games.rules.deal import deal as deal_cards


def people(*names):
    return [User.objects.create_user(name) for name in names]


def ticket(user, opened_at, socket="tab", **wish):
    return queue.Ticket(user.pk, socket, QueueRequest(**wish), opened_at)


def hold(ticket, now):
    return queue.hold([ticket], now)[0]


def rating(user, pool="duel"):
    return Rating.objects.get(user=user, pool=pool)


def deal(*players, kind="ranked", code="CODE"):
    """The rows of an open match, with no table. A player is a user, or a bot's key."""
    setup = sources.ranked_setup()
    match = Match.objects.create(
        table_code=code,
        kind=kind,
        pool="" if kind == "private" else "duel" if len(players) == 2 else "four",
        setup=msgspec.to_builtins(setup),
        deal=msgspec.to_builtins(deal_cards(setup.rules, len(players), random.Random(0))),
    )
    for seat, each in enumerate(players):
        if each in LEVELS:
            match.players.create(seat=seat, bot=each, rating_before=LEVELS[each].rating)
        else:
            match.players.create(seat=seat, user=each, is_open=True)
    return match


def end(match, ending, left=(), at=None):
    assert finish_match(match.pk, Outcome(ending, at, left))
    match.refresh_from_db()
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
    with patch.object(runtime, "enqueue", lambda task: None):
        asyncio.run_coroutine_threadsafe(runtime.start(serving=False), loop).result()
    runtime.run(lambda live: live.store.check_in(live.store.clock.now()))  # as a web process would have
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(runtime.stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
