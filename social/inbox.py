"""What a person's socket tells them, read for many people at once."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from accounts.notices import count_unread
from games.matches import sources
from games.models import MatchPlayer
from social.models import Challenge
from social.terms import Terms


class OpenChallenge(Struct):
    id: int
    incoming: bool
    name: str  # the other player's
    terms: Terms
    lapses_in: int  # ms
    program: bool = False  # the other player is one


class Inbox(Struct, tag="inbox"):
    unread: int
    challenges: list[OpenChallenge]


class News(NamedTuple):
    inboxes: dict[int, Inbox]
    tables: dict[int, str]  # for those who may have to be called to one


def read(user_ids: Collection[int]) -> News:
    unread, now = count_unread(user_ids), timezone.now()
    inboxes = {user: Inbox(unread.get(user, 0), []) for user in user_ids}
    theirs = Challenge.objects.open().filter(Q(sender__in=user_ids) | Q(recipient__in=user_ids))
    for each in theirs.select_related("sender", "recipient").order_by("id"):
        left = (each.lapses_at - now) // timedelta(milliseconds=1)
        for user, other in ((each.sender, each.recipient), (each.recipient, each.sender)):
            is_incoming = user == each.recipient
            if user.pk in inboxes and not (is_incoming and each.is_muted):
                inboxes[user.pk].challenges.append(
                    OpenChallenge(each.pk, is_incoming, other.username, each.terms, left, other.is_program)
                )
    seats = MatchPlayer.objects.filter(user__in=user_ids, is_open=True, match__source__in=sources.calling())
    return News(inboxes, dict(seats.values_list("user", "match__table_code")))
