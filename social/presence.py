"""Who is online, and the nudges that tell their pages to look again.

Someone is online while any process is subscribed to their channel, so presence is never written down.
"""

import logging
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, Final

from django.core.cache import cache
from django.db import transaction
from django.dispatch import receiver

from accounts.models import Friendship
from accounts.signals import notices_changed
from games.live import facade
from games.matches import sources
from games.outages import OUTAGES, first_line

logger = logging.getLogger(__name__)

# What a nudge is about: the user's notices, challenges or call to a table; or their list of friends.
INBOX: Final = b"inbox"
FRIENDS: Final = b"friends"

_PREFIX: Final = "person:"
_COUNT_KEPT: Final = 2  # seconds


def channel(user_id: int) -> str:
    return f"{_PREFIX}{user_id}"


def nudge(user_ids: Iterable[int], about: bytes) -> None:
    """Tells these users' sockets to refresh, once the transaction has committed.

    A socket that may have missed the message refreshes by itself.
    """

    def send() -> None:
        try:
            facade.publish(messages)
        except OUTAGES as error:
            logger.info("A nudge was not sent: %s", first_line(error))

    if messages := {channel(user_id): about for user_id in user_ids}:
        transaction.on_commit(send)


def onlookers(user_ids: Collection[int]) -> set[int]:
    """Those who may see where any of these users is."""
    shown = Friendship.objects.filter(user__in=user_ids).exclude(user__choices__is_hidden=True)
    return set(shown.values_list("friend", flat=True))


def online(user_ids: Collection[int]) -> set[int]:
    """Those of these users who are online. It is empty while the store is down."""
    with suppress(*OUTAGES):
        heard = facade.subscribed(list(map(channel, user_ids)))
        return {user_id for user_id in user_ids if channel(user_id) in heard}
    return set()


def count_online() -> int | None:
    """How many users are online, or None while the store is down.

    It is at least 1, since the caller's own socket may not be open yet.
    """
    with suppress(*OUTAGES):
        return max(cache.get_or_set("online", lambda: facade.count_subscribed(_PREFIX), _COUNT_KEPT) or 0, 1)
    return None


@receiver([sources.dealt, sources.ended])
def _tell_friends(user_ids: Collection[int], **_: Any) -> None:
    nudge(onlookers(user_ids), FRIENDS)


@receiver(notices_changed)
def _ring_bell(user_id: int, **_: Any) -> None:
    nudge([user_id], INBOX)
