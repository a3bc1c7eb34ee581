"""Who stands where on the leaderboards."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import F, Model, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import Friendship, User
from games import caching
from games.ladder.entries import skill_of
from games.models import Hand, Rating
from games.models.rating import ESTABLISHED

PAGE_SIZE = 50
ENOUGH_SLAPS = 50
STRIDE = 1000
_NAME = F("user__username")

Entrant = TypeVar("Entrant", bound=Model)  # a row with a `user`


class Standing(NamedTuple):
    rank: int
    name: str
    score: int  # a rating, or a median reaction in ms
    sample: int  # the games or slaps behind it
    entrant: Any = None


Place = tuple[float, int]  # a score and a user's id


class Outline(NamedTuple):
    size: int
    checkpoints: list[Place]  # the places that have STRIDE entrants before them, twice that, ...


@dataclass(frozen=True)
class Board(Generic[Entrant]):
    """Equal scores go by the age of the account, so every entrant has a rank of their own.

    One walk of a large board caches its size, and every STRIDE-th place as a checkpoint. Pages and ranks are
    counted from the nearest, so above the first they are exact. Below it, a rank can be out by the number of
    players who have crossed its checkpoint since, and that many rows can repeat or be skipped there.
    """

    name: str  # for the cache
    qualified: QuerySet[Entrant]  # the banned among them are left out
    score: str  # a field's name
    higher_is_better: bool
    figures: Callable[[Entrant], tuple[int, int]]

    def among_friends(self, user_id: int | None) -> "Board[Entrant]":
        """The board narrowed to this user and their friends."""
        friends = Friendship.objects.filter(user_id=user_id or 0).values_list("friend", flat=True)
        among = [user_id or 0, *friends]
        return _SmallBoard(self.name, self.qualified, self.score, self.higher_is_better, self.figures, among)

    def size(self) -> int:
        return self._outline.size

    def rows(self, start: int = 0, limit: int = PAGE_SIZE) -> list[Standing]:
        page = self.qualified.filter(user_id__in=self._users(start, limit)).annotate(username=_NAME)
        in_order = sorted(page, key=lambda entrant: self._key(self._place(entrant)))
        return [self._standing(rank, entrant) for rank, entrant in enumerate(in_order, start + 1)]

    def row_of(self, user_id: int) -> Standing | None:
        """None for someone who is not on this board."""
        own: QuerySet[Any] = self._field.filter(user_id=user_id).annotate(username=_NAME)
        return next((self._standing(self.rank_of(entrant), entrant) for entrant in own), None)

    def rank_of(self, entrant: Entrant) -> int:
        """The entrant must be on this board."""
        score, user_id = own = self._place(entrant)
        checkpoint = bisect_right(self._outline.checkpoints, self._key(own), key=self._key)
        bound = "gte" if self.higher_is_better else "lte"
        between = self._from(checkpoint).filter(**{f"{self.score}__{bound}": score})
        return checkpoint * STRIDE + between.exclude(**{self.score: score}, user_id__gte=user_id).count() + 1

    def _users(self, start: int, limit: int) -> Iterable[int]:
        """Skipping is done on the index alone; only a page's own rows are joined to their names."""
        checkpoint = min(start // STRIDE, len(self._outline.checkpoints))
        skipped = start - checkpoint * STRIDE
        in_order = self._from(checkpoint).order_by(*self._order)
        return in_order.values_list("user_id", flat=True)[skipped : skipped + limit]

    @cached_property
    def _field(self) -> QuerySet[Entrant]:
        return self.qualified.exclude(user__in=User.objects.banned())

    @property
    def _order(self) -> tuple[str, str]:
        return f"-{self.score}" if self.higher_is_better else self.score, "user_id"

    def _key(self, place: Place) -> Place:
        score, user_id = place
        return -score if self.higher_is_better else score, user_id

    def _place(self, entrant: Any) -> Place:
        return getattr(entrant, self.score), entrant.user_id

    @cached_property
    def _outline(self) -> Outline:
        return caching.recent(f"board:{self.name}", self._walk, lambda outline: bool(outline.checkpoints))

    def _walk(self) -> Outline:
        if (size := self._field.count()) <= STRIDE:
            return Outline(size, [])
        before = Window(RowNumber(), order_by=self._order) - 1
        found = self._field.alias(past=before % STRIDE).filter(past=0).order_by(*self._order)
        return Outline(size, list(found.values_list(self.score, "user_id"))[1:])

    def _from(self, checkpoint: int) -> QuerySet[Entrant]:
        """The entrants from that checkpoint on. Number 0 is the top of the board."""
        if not checkpoint:
            return self._field
        score, user_id = self._outline.checkpoints[checkpoint - 1]
        rest = self._field.filter(**{f"{self.score}__{'lte' if self.higher_is_better else 'gte'}": score})
        return rest.exclude(**{self.score: score}, user_id__lt=user_id)

    def _standing(self, rank: int, entrant: Any) -> Standing:
        return Standing(rank, entrant.username, *self.figures(entrant), entrant)


@dataclass(frozen=True)
class _SmallBoard(Board[Entrant]):
    """A few users' places, read once and ranked here. The database would walk the whole board for that."""

    among: Sequence[int]

    def size(self) -> int:
        return len(self._ranked)

    def row_of(self, user_id: int) -> Standing | None:
        return (
            next(iter(self.rows(self._ranked.index(user_id), 1)), None) if user_id in self._ranked else None
        )

    def _users(self, start: int, limit: int) -> Iterable[int]:
        return self._ranked[start : start + limit]

    @cached_property
    def _ranked(self) -> list[int]:
        # Without `pk`, the board's own index has all that is asked for, and PostgreSQL would read all of it.
        found = self._field.filter(user_id__in=self.among).values_list(self.score, "user_id", "pk")
        return [user_id for _, user_id in sorted((row[:2] for row in found), key=self._key)]


def month_start(now: datetime) -> datetime:
    return now.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def by_rating(pool: str, *, since: datetime | None = None) -> Board[Rating]:
    """The pool's established players or, with `since`, those of them who have played a rated game since."""
    established = Rating.objects.filter(ESTABLISHED, pool=pool)
    return Board(
        f"{pool}:{since and since.date()}",
        established.filter(played_at__gte=since) if since else established,
        "mu",
        higher_is_better=True,
        figures=lambda rating: (skill_of(rating).shown, rating.games),
    )


def fastest_hands() -> Board[Hand]:
    return Board(
        "hands",
        Hand.objects.filter(slaps__gte=ENOUGH_SLAPS),
        "median_ms",
        higher_is_better=False,
        figures=lambda hand: (hand.median_ms, hand.slaps),
    )
