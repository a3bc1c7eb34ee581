"""Who stands where on the leaderboards."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from accounts.models import User
from games.ladder.entries import skill_of
from games.models import Hand, Rating
from games.models.rating import ESTABLISHED

PAGE_SIZE = 50
ENOUGH_SLAPS = 50

Entrant = TypeVar("Entrant", Rating, Hand)


class Standing(NamedTuple):
    rank: int
    name: str
    score: int  # a rating, or a median reaction in ms
    sample: int  # the games or slaps behind it


@dataclass(frozen=True)
class Board(Generic[Entrant]):
    """Equal scores go by the age of the account, so every entrant has a rank of their own."""

    entrants: QuerySet[Entrant]
    order: str
    ahead_of: Callable[[Entrant], Q]
    figures: Callable[[Entrant], tuple[int, int]]

    def size(self) -> int:
        return self.entrants.count()

    def rows(self, start: int = 0, limit: int = PAGE_SIZE) -> list[Standing]:
        # Skipping is done on the index alone; only the page's own rows are joined to their names.
        ranked = self.entrants.order_by(self.order, "user_id")
        users = list(ranked.values_list("user_id", flat=True)[start : start + limit])
        page = ranked.filter(user_id__in=users).select_related("user")
        return [self._standing(rank, entrant) for rank, entrant in enumerate(page, start + 1)]

    def row_of(self, user_id: int) -> Standing | None:
        """None for someone who is not on this board."""
        entrant = self.entrants.filter(user_id=user_id).select_related("user").first()
        if entrant is None:
            return None
        return self._standing(self.entrants.filter(self.ahead_of(entrant)).count() + 1, entrant)

    def _standing(self, rank: int, entrant: Entrant) -> Standing:
        return Standing(rank, entrant.user.username, *self.figures(entrant))


def month_start(now: datetime) -> datetime:
    return now.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def by_rating(pool: str, *, since: datetime | None = None) -> Board[Rating]:
    """The pool's established players or, with `since`, those of them who have played a rated game since."""
    entrants = Rating.objects.filter(ESTABLISHED, pool=pool).exclude(user__in=User.objects.banned())
    return Board(
        entrants.filter(played_at__gte=since) if since else entrants,
        "-mu",
        lambda me: Q(mu__gte=me.mu) & (Q(mu__gt=me.mu) | Q(user_id__lt=me.user_id)),
        lambda rating: (skill_of(rating).shown, rating.games),
    )


def fastest_hands() -> Board[Hand]:
    return Board(
        Hand.objects.filter(slaps__gte=ENOUGH_SLAPS).exclude(user__in=User.objects.banned()),
        "median_ms",
        lambda me: Q(median_ms__lt=me.median_ms) | Q(median_ms=me.median_ms, user_id__lt=me.user_id),
        lambda hand: (hand.median_ms, hand.slaps),
    )
