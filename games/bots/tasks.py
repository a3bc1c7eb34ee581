"""The task that answers for a table's bots."""

import logging
import random

import msgspec
from celery import shared_task

from games.bots.decisions import plans
from games.live import facade
from games.referee.commands import Intend
from games.referee.public import View

logger = logging.getLogger(__name__)

_views = msgspec.json.Decoder(View)


@shared_task
def react_to_all(*tables: tuple[str, bool]) -> None:
    """Each has a watcher's view, and whether its top card is new.

    It always answers, and never sleeps: the referee times each plan.
    """
    rng, answers = random.Random(), []
    for seen, new_card in tables:
        try:
            answers.append(_answer(_views.decode(seen), rng, new_card=new_card))
        except Exception:
            logger.exception("The bots of one table could not answer")  # The other tables still get theirs.
    facade.apply_each(answers)


@shared_task
def react(seen: str, new_card: bool) -> None:
    """For one table, as release 0.1.0 queued it."""
    react_to_all((seen, new_card))


def _answer(view: View, rng: random.Random, *, new_card: bool) -> tuple[str, Intend]:
    assert view.match is not None
    board, decided = view.match.board, tuple(plans(view, rng, new_card=new_card))
    return view.code, Intend(view.match.id, board.piles, board.laid, decided)
