"""Finds the finished matches that a viewer may list, newest first, a page at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.bots.levels import LEVELS
from games.models import Match, MatchPlayer
from games.models.match import LISTED_SEATS, Matches

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Cursor(NamedTuple):
    """A place in the list. Matches that end later do not move it."""

    created_at: datetime
    match: str

    def __str__(self) -> str:
        return f"{(self.created_at - _EPOCH) // _MICROSECOND}-{self.match}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        """Raises ValueError."""
        if not (parts := re.fullmatch(r"([0-9]{1,17})-([A-Za-z0-9]{1,32})", text)):
            raise ValueError("This is not a cursor that the site gave.")
        return cls(_EPOCH + int(parts[1]) * _MICROSECOND, parts[2])


class Page(NamedTuple):
    matches: list[Match]
    older: Cursor | None


def player_or_bot(name: str) -> int | str | None:
    """The id of the user with this name, or else the key of the house bot."""
    if user := User.objects.find(name):
        return user.pk
    return key if (key := name.strip().casefold()) in LEVELS else None


@dataclass(frozen=True)
class Search:
    viewer: int | None  # a user's id
    player: int | str | None = None  # a user's id, or a house bot's key
    pool: str = ""
    since: date | None = None  # days in the zone, both included
    until: date | None = None
    zone: tzinfo = UTC

    def page(self, size: int, after: Cursor | None = None) -> Page:
        matches = list(self.candidates(size + 1, after).with_players()[: size + 1])
        if len(matches) <= size:
            return Page(matches, None)
        return Page(matches[:size], Cursor(matches[size - 1].created_at, matches[size - 1].id))

    def candidates(self, count: int, after: Cursor | None = None) -> Matches:
        """Newest first. Only the first `count` of them are sure to have none missing between them."""
        # Each source is read in the order of an index of its own, which one query with an OR would not be.
        ids = [match for source in self._sources(after) for match in source[:count]]
        # The database merges them, since its order of ids need not be Python's.
        return Match.objects.filter(id__in=ids).order_by("-created_at", "-id")

    def _sources(self, after: Cursor | None) -> Iterator[QuerySet[Any, Any]]:
        seated = Q(bot=self.player) if isinstance(self.player, str) else Q(user_id=self.player)
        if self.player is None:
            public = Q(listed=True, pool=self.pool) if self.pool else Q(listed=True)
            yield self._window(Match.objects.filter(public, status=Match.Status.FINISHED), "id", after)
        elif self.player == self.viewer and not self.pool:
            yield self._finished(MatchPlayer.objects.filter(seated), after)
            return
        else:
            chosen = Q(pool=self.pool) if self.pool else LISTED_SEATS
            listed = MatchPlayer.objects.filter(seated, chosen, match__listed=True)
            # A bot can have several seats at one table.
            yield self._finished(listed.distinct() if isinstance(self.player, str) else listed, after)
        if self.viewer is not None and not self.pool:
            private = MatchPlayer.objects.filter(pool="")
            own = private.filter(user_id=self.viewer)
            if self.player is not None:
                # Naming the date as well lets the two players' seats be matched up within the index.
                same = {"match": OuterRef("match"), "created_at": OuterRef("created_at")}
                own = own.filter(Exists(private.filter(seated, **same)))
            yield self._finished(own, after)

    def _finished(self, seats: QuerySet[MatchPlayer], after: Cursor | None) -> QuerySet[Any, Any]:
        return self._window(seats.filter(match__status=Match.Status.FINISHED), "match_id", after)

    def _window(self, rows: QuerySet[Any], key: str, after: Cursor | None) -> QuerySet[Any, Any]:
        # The calendar's first and last days rule nothing out, and in UTC they can lie beyond it.
        if self.since and self.since > date.min:
            rows = rows.filter(created_at__gte=datetime.combine(self.since, time.min, self.zone))
        if self.until and self.until < date.max:
            rows = rows.filter(created_at__lte=datetime.combine(self.until, time.max, self.zone))
        if after:
            beyond = Q(created_at__lt=after.created_at) | Q(**{f"{key}__lt": after.match})
            rows = rows.filter(beyond, created_at__lte=after.created_at)
        return rows.order_by("-created_at", f"-{key}").values_list(key, flat=True)
