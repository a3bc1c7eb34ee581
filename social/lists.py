"""Lists of other people, as one user may see them."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from django.db.models import Count, Exists, F, OuterRef, Q

from accounts.models import Block, Friendship, User
from accounts.preferences import avatar_of
from games.ladder.profile import HeadToHead
from games.live import facade
from games.models import Match, MatchPlayer
from games.outages import OUTAGES
from social import presence, rooms
from social.models import Choices, FriendRequest, OpenTable

RECENT_GAMES: Final = 30
RECENT_OPPONENTS: Final = 10


@dataclass
class Row:
    user: User
    tie: str = ""  # "friend", "asked" by the viewer, "asking" the viewer, or "blocked"
    status: str = ""  # "online" or "playing", for a friend who does not hide it
    table: str = ""  # a game of theirs that the viewer may watch
    may_challenge: bool = False
    record: HeadToHead | None = None

    @property
    def avatar(self) -> str:
        return avatar_of(self.user)


def rows(viewer_id: int | None, people: Sequence[User]) -> list[Row]:
    """In the order given, without their records."""
    ids, me = [user.pk for user in people], viewer_id or 0
    if not ids:
        return []
    ties = {
        "asking": FriendRequest.objects.filter(recipient=me, sender__in=ids).values_list("sender"),
        "asked": FriendRequest.objects.filter(sender=me, recipient__in=ids).values_list("recipient"),
        "friend": Friendship.objects.filter(user=me, friend__in=ids).values_list("friend"),
        "blocked": Block.objects.filter(user=me, blocked__in=ids).values_list("blocked"),
    }
    tie_of = {user_id: tie for tie, found in ties.items() for (user_id,) in found} if viewer_id else {}
    choices = Choices.objects.in_bulk(ids)
    found = [Row(user, tie_of.get(user.pk, "")) for user in people]
    shown = {}
    for row in found:
        chosen = choices.get(row.user.pk) or Choices()
        is_welcome = chosen.challengers in ("everyone", "friends" if row.tie == "friend" else "")
        row.may_challenge = is_welcome and row.tie != "blocked" and not row.user.is_banned
        if row.tie == "friend" and not (chosen.is_hidden or row.user.is_banned):
            shown[row.user.pk] = row
    if shown:
        _add_statuses(me, shown)
    return found


def _add_statuses(viewer_id: int, friends: dict[int, Row]) -> None:
    for user_id in presence.online(friends):
        friends[user_id].status = "online"
    seats = MatchPlayer.objects.filter(user__in=friends, is_open=True)
    for user_id, code, is_listed, source in seats.values_list(
        "user", "match__table_code", "match__listed", "match__source"
    ):
        friends[user_id].status = "playing"
        if is_listed or _is_open_to(viewer_id, code, source):
            friends[user_id].table = code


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


def with_records(viewer_id: int, some: Iterable[Row]) -> None:
    by_id = {row.user.pk: row for row in some}
    # Naming the date as well lets the two players' seats be matched up within the index.
    beside = MatchPlayer.objects.filter(
        user=viewer_id, match=OuterRef("match"), created_at=OuterRef("created_at")
    )
    together = MatchPlayer.objects.filter(Exists(beside), user__in=by_id).values("match")
    shared = MatchPlayer.objects.filter(
        match__in=together,
        user__in=by_id,
        match__status=Match.Status.FINISHED,
        match__players__user=viewer_id,
    )
    own_place = F("match__players__place")
    counts = shared.values("user").annotate(
        ahead=Count("pk", filter=Q(place__gt=own_place)), behind=Count("pk", filter=Q(place__lt=own_place))
    )
    for user_id, ahead, behind in counts.values_list("user", "ahead", "behind"):
        by_id[user_id].record = HeadToHead(ahead, behind)


def friends_of(user_id: int) -> list[Row]:
    """Those who are free to play come first."""
    found = rows(user_id, list(User.objects.filter(befriended__user=user_id).order_by("name_key")))
    return sorted(found, key=lambda row: ("online", "playing", "").index(row.status))


def recent_opponents(user_id: int, besides: Collection[int]) -> list[Row]:
    latest = MatchPlayer.objects.filter(user=user_id).order_by("-created_at", "-match_id")[:RECENT_GAMES]
    seats = MatchPlayer.objects.filter(match__in=list(latest.values_list("match", flat=True))).select_related(
        "user"
    )
    met = dict.fromkeys(seat.user for seat in seats.order_by("-created_at", "seat") if seat.user)
    found = rows(user_id, [user for user in met if user.pk != user_id and user.pk not in besides])
    return [row for row in found if row.tie != "blocked"][:RECENT_OPPONENTS]


def requests_of(user_id: int) -> list[Row]:
    """Those received, apart from the blocked and the banned, and then those sent."""
    senders = User.objects.filter(requests_sent__recipient=user_id).exclude(blocked_by__user=user_id)
    received = [user for user in senders.order_by("-requests_sent__id")[:50] if not user.is_banned]
    return rows(
        user_id, [*received, *User.objects.filter(requests_received__sender=user_id).exclude(pk__in=senders)]
    )
