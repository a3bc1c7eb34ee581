"""One player's figures."""

from collections import defaultdict
from datetime import datetime
from statistics import median
from typing import NamedTuple

from django.db.models import Exists, Min, OuterRef, Q

from accounts.models import User
from games.ladder import standings
from games.ladder.entries import skill_of
from games.ladder.ratings import Skill
from games.models import Match, MatchPlayer, RatingChange, Reflex
from games.rules.patterns import PATTERNS

CHARTED_CHANGES = 200

QUICKEST_REACTION = 120  # ms; `callouts.js` has the same figure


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
    theirs = Q(bot=other) if isinstance(other, str) else Q(user_id=other)
    # Naming the date as well lets the two players' seats be matched up within the index.
    beside = MatchPlayer.objects.filter(theirs, match=OuterRef("match"), created_at=OuterRef("created_at"))
    shared = MatchPlayer.objects.filter(Exists(beside), user_id=user_id).order_by("-created_at", "-match_id")
    seats = MatchPlayer.objects.filter(match__in=shared.values("match"), match__status=Match.Status.FINISHED)
    places: defaultdict[int | str, dict[str, int]] = defaultdict(dict)
    for user, bot, match, place in seats.values_list("user", "bot", "match", "place"):
        if place is not None:
            places[bot or user][match] = place
    leads = [places[other].get(match, place) - place for match, place in places[user_id].items()]
    return HeadToHead(ahead=sum(lead > 0 for lead in leads), behind=sum(lead < 0 for lead in leads))


def median_of(scores: list[int]) -> int | None:
    return round(median(scores)) if scores else None
