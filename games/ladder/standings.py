"""Who stands where on the leaderboards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Model, OuterRef, QuerySet, Subquery

from accounts.models import Friendship, User
from games.ladder.entries import skill_of
from games.models import Hand, Rating
from games.models.rating import ESTABLISHED

PAGE_SIZE = 50
ENOUGH_SLAPS = 50

Entrant = TypeVar("Entrant", bound=Model)  # a row with a `user`


class Standing(NamedTuple):
    rank: int
    name: str
    score: int  # a rating, or a median reaction in ms
    sample: int  # the games or slaps behind it
    entrant: Any = None


@dataclass(frozen=True)
class Board(Generic[Entrant]):
    """Equal scores go by the age of the account, so every entrant has a rank of their own."""

    qualified: QuerySet[Entrant]  # the banned among them are left out
    score: str  # a field's name
    higher_is_better: bool
    figures: Callable[[Entrant], tuple[int, int]]
    among: Sequence[int] | None = None  # users, if it shows only those few

    def among_friends(self, user_id: int | None) -> "Board[Entrant]":
        """The board narrowed to this user and their friends."""
        friends = Friendship.objects.filter(user_id=user_id or 0).values_list("friend", flat=True)
        return replace(self, among=[user_id or 0, *friends])

    def size(self) -> int:
        return self._field.count() - len(self._banned)

    def rows(self, start: int = 0, limit: int = PAGE_SIZE) -> list[Standing]:
        # Skipping is done on the index alone; only the page's own rows are joined to their names.
        order = f"-{self.score}" if self.higher_is_better else self.score
        ranked = self._entrants().order_by(order, "user_id")
        users = list(ranked.values_list("user_id", flat=True)[start : start + limit])
        page = self.qualified.filter(user_id__in=users).select_related("user").order_by(order, "user_id")
        return [self._standing(rank, entrant) for rank, entrant in enumerate(page, start + 1)]

    def row_of(self, user_id: int, within: int | None = None) -> Standing | None:
        """None for someone who is not on this board, or who is behind `within` others or more."""
        # Left to itself `first` orders by id, and the database may then read the whole board in that order.
        entrant = self._entrants().filter(user_id=user_id).select_related("user").order_by("user_id").first()
        if entrant is None:
            return None
        score = getattr(entrant, self.score)
        better = self._field.filter(**{f"{self.score}__{'gt' if self.higher_is_better else 'lt'}": score})
        if (ahead := (better[:within] if within else better).count()) == within:
            return None
        older = self._field.filter(**{self.score: score}, user_id__lt=user_id)
        sign = -1 if self.higher_is_better else 1
        banned = sum((sign * theirs, other) < (sign * score, user_id) for theirs, other in self._banned)
        return self._standing(ahead + older.count() - banned + 1, entrant)

    @property
    def _field(self) -> QuerySet[Entrant]:
        return self.qualified if self.among is None else self.qualified.filter(user_id__in=self.among)

    def _entrants(self) -> QuerySet[Entrant]:
        return self._field.exclude(user__in=User.objects.banned())

    @cached_property
    def _banned(self) -> list[tuple[float, int]]:
        """Scores and users. Subtracting these few from a count is far quicker than a join would be."""
        score = Subquery(self.qualified.filter(user=OuterRef("pk")).values(self.score))
        banned = User.objects.banned()
        if self.among is not None:
            banned = banned.filter(pk__in=self.among)
        return [row for row in banned.values_list(score, "pk") if row[0] is not None]

    def _standing(self, rank: int, entrant: Entrant) -> Standing:
        return Standing(rank, entrant.user.username, *self.figures(entrant), entrant)  # type: ignore[attr-defined]


def month_start(now: datetime) -> datetime:
    return now.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def by_rating(pool: str, *, since: datetime | None = None) -> Board[Rating]:
    """The pool's established players or, with `since`, those of them who have played a rated game since."""
    established = Rating.objects.filter(ESTABLISHED, pool=pool)
    return Board(
        established.filter(played_at__gte=since) if since else established,
        "mu",
        higher_is_better=True,
        figures=lambda rating: (skill_of(rating).shown, rating.games),
    )


def fastest_hands() -> Board[Hand]:
    return Board(
        Hand.objects.filter(slaps__gte=ENOUGH_SLAPS),
        "median_ms",
        higher_is_better=False,
        figures=lambda hand: (hand.median_ms, hand.slaps),
    )
