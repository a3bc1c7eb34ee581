"""One player's figures."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from statistics import median
from typing import NamedTuple

from django.db.models import Exists, Min, OuterRef, Subquery

from accounts.database import select
from accounts.models import User
from games.ladder import standings
from games.ladder.entries import skill_of
from games.ladder.ratings import Skill
from games.models import Match, MatchPlayer, RatingChange, Reflex
from games.rules.patterns import PATTERNS

CHARTED_CHANGES = 200

QUICKEST_REACTION = 120  # ms; `callouts.js` has the same figure

# The ORM cannot join a table to itself on two columns. Naming the date as well lets the players' seats be
# matched up within one index. The subquery names both seats, so only the matches that they share are read.
_RECORDS = """
    SELECT theirs.user_id,
        COUNT(*) FILTER (WHERE own.place < theirs.place), COUNT(*) FILTER (WHERE own.place > theirs.place)
    FROM games_matchplayer own
    JOIN games_matchplayer theirs ON theirs.created_at = own.created_at AND theirs.match_id = own.match_id
    WHERE own.user_id = %s AND theirs.user_id IN ({others})
        AND (SELECT status FROM games_match WHERE id = own.match_id AND id = theirs.match_id) = 'finished'
    GROUP BY theirs.user_id
"""


class PoolStanding(NamedTuple):
    pool: str
    rating: int
    provisional: bool
    games: int
    wins: int
    rank: int | None  # on the all-time leaderboard


class PatternFigures(NamedTuple):
    pattern: str
    seen: int
    slapped: int  # in time, whether or not somebody else was quicker
    won: int
    median_ms: int | None


class Reactions(NamedTuple):
    scores: list[int]  # of good slaps, in ms
    false_slaps: int
    patterns: list[PatternFigures]

    @property
    def median_ms(self) -> int | None:
        return median_of(self.scores)


class HeadToHead(NamedTuple):
    ahead: int
    behind: int


def records(user: User) -> list[PoolStanding]:
    """One for each pool in which the user has a rated game."""
    found = []
    for rating in user.ratings.filter(games__gt=0).order_by("pool"):
        is_ranked = rating.is_established and not user.is_banned
        rank = standings.by_rating(rating.pool).rank_of(rating) if is_ranked else None
        shown = skill_of(rating).shown
        found.append(PoolStanding(rating.pool, shown, rating.is_provisional, rating.games, rating.wins, rank))
    return found


def rating_history(user_id: int, pool: str) -> list[tuple[datetime, int]]:
    """The rating before the latest changes and after each of them, oldest first."""
    latest = RatingChange.objects.filter(user_id=user_id, pool=pool).order_by("-id")[:CHARTED_CHANGES]
    changes = list(latest.values_list("created_at", "mu_before", "mu_after"))[::-1]
    start = [(at, Skill(before).shown) for at, before, _after in changes[:1]]
    return start + [(at, Skill(after).shown) for at, _before, after in changes]


def reactions(user_id: int) -> Reactions:
    """From ranked games only, since a private one is the business of those who played it."""
    latest = Reflex.objects.filter(user_id=user_id, ranked=True).order_by("-id")[: Reflex.KEPT]
    chances: defaultdict[str, list[tuple[str, int | None]]] = defaultdict(list)
    false_slaps = 0
    for outcome, pattern, score in latest.values_list("outcome", "pattern", "score"):
        if outcome == Reflex.Outcome.FALSE:
            false_slaps += 1
        else:
            chances[pattern].append((outcome, score))
    scores = {pattern: [score for _, score in seen if score is not None] for pattern, seen in chances.items()}
    figures = [
        PatternFigures(
            pattern,
            seen=len(chances[pattern]),
            slapped=len(scores[pattern]),
            won=sum(outcome == Reflex.Outcome.WON for outcome, _ in chances[pattern]),
            median_ms=median_of(scores[pattern]),
        )
        for pattern in PATTERNS
        if pattern in chances
    ]
    return Reactions([score for some in scores.values() for score in some], false_slaps, figures)


def best_slap(user_id: int) -> int | None:
    """The user's quickest good slap in any game, leaving out games whose best can only have been a guess."""
    seats = MatchPlayer.objects.filter(user_id=user_id, best_ms__gte=QUICKEST_REACTION)
    best: int | None = seats.aggregate(best=Min("best_ms"))["best"]
    return best


def head_to_head(user_id: int, other: int | str) -> HeadToHead:
    """How often the user finished ahead of another user or a bot, and behind, in their finished matches."""
    if isinstance(other, int):
        return records_against(user_id, [other]).get(other, HeadToHead(0, 0))
    beside = MatchPlayer.objects.filter(bot=other, match=OuterRef("match"), created_at=OuterRef("created_at"))
    own = MatchPlayer.objects.filter(Exists(beside), user_id=user_id, match__status=Match.Status.FINISHED)
    # A bot can have several seats at one table, and then its last place counts.
    theirs = Subquery(beside.order_by("-place").values("place")[:1])
    places = list(own.exclude(place=None).order_by().values_list("place", theirs))
    return HeadToHead(sum(own < bots for own, bots in places), sum(own > bots for own, bots in places))


def records_against(user_id: int, others: Collection[int]) -> dict[int, HeadToHead]:
    """The user's record against each of these users with whom they have finished a match."""
    if not others:
        return {}
    found = select(_RECORDS.format(others=", ".join(["%s"] * len(others))), user_id, *others)
    return {other: HeadToHead(ahead, behind) for other, ahead, behind in found}


def median_of(scores: list[int]) -> int | None:
    return round(median(scores)) if scores else None
