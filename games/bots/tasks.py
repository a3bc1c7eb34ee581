"""The task that answers for a table's bots."""

import random
from contextlib import suppress

import msgspec
from celery import shared_task

from games.bots.decisions import plans
from games.live import facade
from games.live.tables import NoTable
from games.referee.commands import Intend
from games.referee.public import View

_views = msgspec.json.Decoder(View)


@shared_task
def react(seen: str, new_card: bool) -> None:
    """`seen` is a watcher's view. It always answers, and never sleeps: the referee times each plan."""
    view = _views.decode(seen)
    assert view.match is not None
    board = view.match.board
    decided = tuple(plans(view, random.Random(), new_card=new_card))
    command = Intend(view.match.id, board.piles, board.laid, decided)
    with suppress(NoTable):
        facade.apply(view.code, command)
