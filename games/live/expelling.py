"""Takes a user out of live play when their account says so."""

import logging
from contextlib import suppress
from typing import Any

import msgspec
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from redis import RedisError

from accounts.models import User
from accounts.signals import shut_out
from games.live import callers, door, runtime
from games.live.hall import Hall
from games.live.store.base import StoreDown
from games.live.tables import NoTable
from games.referee.commands import Erase

logger = logging.getLogger(__name__)


@receiver(shut_out)
def _close_every_socket(user_id: int, **_: Any) -> None:
    _expel(door.Expulsion(user_id, None))


@receiver(user_logged_out)
def _close_that_browsers_sockets(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user and user.pk:
        _expel(door.Expulsion(user.pk, callers.digest(request.session.session_key)))


def _expel(expulsion: door.Expulsion) -> None:
    try:
        callers.forget(expulsion.user_id)
        runtime.run(lambda hall: hall.store.publish(door.CHANNEL, msgspec.json.encode(expulsion)))
    except (StoreDown, RedisError) as error:
        logger.warning("The open sockets of user %s were not closed: %s", expulsion.user_id, error)


def erase_name(user_id: int) -> None:
    """Give up the user's seats, and take their name off them. Raises StoreDown."""
    erase = Erase(str(user_id), "Deleted player")

    async def visit_every_table(hall: Hall) -> None:
        for code in await hall.store.codes():
            with suppress(NoTable):
                await hall.tables.apply(code, erase)

    runtime.run(visit_every_table)
