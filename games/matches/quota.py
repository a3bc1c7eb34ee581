"""How many rated games a day the same two people may play. Past that, theirs are casual."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import combinations

from django.utils import timezone

from games.models import MatchPlayer

RATED_A_DAY = 10
_DAY = timedelta(hours=24)


def used_up(tables: Sequence[Collection[int]]) -> list[bool]:
    """For each table's users, whether any two have played RATED_A_DAY rated games together in 24 hours."""
    users = [user for table in tables if len(table) > 1 for user in table]
    lately = MatchPlayer.objects.filter(user__in=users, created_at__gt=timezone.now() - _DAY)
    played = defaultdict(list)
    for match, user in (
        lately.filter(rating_after__isnull=False).order_by("user").values_list("match", "user")
    ):
        played[match].append(user)
    games = Counter(pair for people in played.values() for pair in combinations(people, 2))
    return [any(games[pair] >= RATED_A_DAY for pair in combinations(sorted(table), 2)) for table in tables]


def is_used_up(user_id: int, other_id: int) -> bool:
    return used_up([(user_id, other_id)])[0]
