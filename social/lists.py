"""Lists of other people, as one user may see them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, NamedTuple

from django.db.models import F, Q

from accounts.database import select
from accounts.models import User
from accounts.preferences import portrait_of
from games.ladder.profile import HeadToHead
from games.live import facade
from games.models import MatchPlayer
from games.outages import OUTAGES
from social import presence, rooms
from social.models import OpenTable

RECENT_GAMES: Final = 30
RECENT_OPPONENTS: Final = 5
REQUESTS_SHOWN: Final = 50

# Of two ties with one person, the later row counts.
_TIES: Final = """
    SELECT sender_id, 'asking', 1, '', id FROM social_friendrequest WHERE recipient_id = %s
    UNION ALL SELECT recipient_id, 'asked', 2, '', id FROM social_friendrequest WHERE sender_id = %s
    UNION ALL SELECT friend_id, 'friend', 3, name_key, 0
        FROM accounts_friendship JOIN accounts_user ON accounts_user.id = friend_id WHERE user_id = %s
    UNION ALL SELECT blocked_id, 'blocked', 4, '', 0 FROM accounts_block WHERE user_id = %s
    ORDER BY 3, 4, 5 DESC
"""


class Status(NamedTuple):
    name: str = ""
    # Of the game that they are playing.
    table: str = ""
    is_listed: bool = False
    source: str = ""


@dataclass
class Row:
    user: User
    tie: str = ""  # "friend", "asked" by the viewer, "asking" the viewer, or "blocked"
    status: str = ""  # "online" or "playing", for a friend who does not hide it
    table: str = ""  # a game of theirs that the viewer may watch
    may_challenge: bool = False
    record: HeadToHead | None = None

    @property
    def portrait(self) -> str:
        return portrait_of(self.user)


class Lists:
    """Each fact about the viewer is read once, however many lists a page has."""

    def __init__(self, viewer_id: int | None, about: Collection[int] | None = None) -> None:
        """With `about`, it knows only of those users."""
        self._viewer_id, self._about = viewer_id or 0, about

    @cached_property
    def _ties(self) -> dict[int, str]:
        """By user. Friends are in the order of their names, and requests newest first."""
        found = select(_TIES, *[self._viewer_id] * 4) if self._viewer_id else []
        return {other: tie for other, tie, *_ in found if self._about is None or other in self._about}

    def _tied(self, tie: str) -> list[int]:
        return [user_id for user_id, theirs in self._ties.items() if theirs == tie]

    @cached_property
    def _statuses(self) -> dict[int, Status]:
        """Of the friends who are online or playing, and do not hide it."""
        if not (friends := self._tied("friend")):
            return {}
        found = dict.fromkeys(presence.online(friends), Status("online"))
        seats = MatchPlayer.objects.filter(user__in=friends, is_open=True).order_by()
        for user_id, code, is_listed, source in seats.values_list(
            "user", "match__table_code", "match__listed", "match__source"
        ):
            found[user_id] = Status("playing", code, is_listed, source)
        if found:
            unseen = Q(choices__is_hidden=True) | Q(pk__in=User.objects.banned())
            for user_id in User.objects.filter(unseen, pk__in=found).values_list("pk", flat=True):
                del found[user_id]
        return found

    def friends(self) -> list[int]:
        """Those who are free to play come first."""
        order = ("online", "playing", "")
        return sorted(
            self._tied("friend"), key=lambda friend: order.index(self._statuses.get(friend, Status()).name)
        )

    def received(self) -> list[int]:
        return self._tied("asking")[:REQUESTS_SHOWN]

    def requests(self) -> list[int]:
        """Those received, and then those sent."""
        return self.received() + self._tied("asked")

    def blocked(self) -> list[int]:
        return self._tied("blocked")

    def recent_opponents(self) -> list[int]:
        """Those with whom the viewer has no tie."""
        own = MatchPlayer.objects.filter(user=self._viewer_id).order_by("-created_at", "-match_id")
        seats = MatchPlayer.objects.filter(match__in=own.values("match")[:RECENT_GAMES])
        met = dict.fromkeys(seats.order_by("-created_at", "seat").values_list("user", flat=True))
        return [each for each in met if each and each != self._viewer_id and each not in self._ties][
            :RECENT_OPPONENTS
        ]

    def rows(self, user_ids: Collection[int]) -> dict[int, Row]:
        """By user, without their records."""
        shown = User.objects.only("username", "name_key", "preferences", "banned_until", "owner")
        people = shown.filter(pk__in=user_ids).annotate(challengers=F("choices__challengers"))
        found = {user.pk: self._row(user) for user in people} if user_ids else {}
        return {user_id: found[user_id] for user_id in user_ids if user_id in found}

    def _row(self, user: Any) -> Row:
        tie = self._ties.get(user.pk, "")
        is_welcome = (user.challengers or "everyone") in ("everyone", "friends" if tie == "friend" else "")
        status = self._statuses.get(user.pk, Status()) if tie == "friend" else Status()
        may_watch = status.table and (
            status.is_listed or _is_open_to(self._viewer_id, status.table, status.source)
        )
        may_challenge = is_welcome and tie != "blocked" and not user.is_banned
        return Row(user, tie, status.name, status.table if may_watch else "", may_challenge)


def rows(viewer_id: int | None, people: Sequence[User]) -> list[Row]:
    """In the order given, without their records."""
    ids = [user.pk for user in people]
    return list(Lists(viewer_id, ids).rows(ids).values())


def _is_open_to(viewer_id: int, code: str, source: str) -> bool:
    """A private game is its players' business, unless its table is listed or anyone could find its room."""
    room = rooms.at_table(code) if source == rooms.ROOM.name else None
    if room and not rooms.admits(room, viewer_id):
        return False
    if room and (room.is_for_friends or not room.is_unlisted or room.owner_id == viewer_id):
        return True
    with suppress(*OUTAGES):
        table = facade.load_table(code) if OpenTable.objects.filter(code=code).exists() else None
        return table is not None and table.listed
    return False
