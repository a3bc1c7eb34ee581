"""What each kind of ledger entry does to a rating, whether it is being written or replayed."""

from collections.abc import Collection, Sequence

from games.ladder.ratings import Skill, undo
from games.models import MatchPlayer, Rating, RatingChange
from games.models.rating import OPPONENTS_NEEDED

Cause = RatingChange.Cause
RESULTS = (Cause.MATCH, Cause.QUIT)  # the other causes correct one of these


def skill_of(rating: Rating) -> Skill:
    return Skill(rating.mu, rating.sigma)


def shown_ratings(pool: str, user_ids: Collection[int]) -> dict[int, int]:
    """By user. Someone who has not played in the pool has a newcomer's."""
    rated = Rating.objects.filter(user__in=user_ids, pool=pool)
    return dict.fromkeys(user_ids, Skill().shown) | {each.user_id: skill_of(each).shown for each in rated}


def new_rating(user_id: int, pool: str) -> Rating:
    return Rating(user_id=user_id, pool=pool, mu=Skill().mu, sigma=Skill().sigma)


def lacks_opponents(rating: Rating) -> bool:
    """Whether the player has met fewer than OPPONENTS_NEEDED different opponents in this pool.

    Each house bot counts as one, and so do all deleted accounts together.
    """
    entries = RatingChange.objects.filter(user_id=rating.user_id, pool=rating.pool)
    played = entries.filter(cause=Cause.MATCH).exclude(
        match__in=entries.filter(cause=Cause.VOID).values("match")
    )
    others = MatchPlayer.objects.filter(match__in=played.values("match")).exclude(user_id=rating.user_id)
    return len(others.order_by().values("user", "bot").distinct()[:OPPONENTS_NEEDED]) < OPPONENTS_NEEDED


def apply_result(rating: Rating, entry: RatingChange, skill: Skill) -> None:
    if entry.cause == Cause.QUIT:
        _move(rating, entry, Skill(skill.mu, rating.sigma))  # it costs the points, but no game was played
        return
    rating.games += 1
    rating.wins += entry.place == 1
    rating.played_at = entry.created_at
    _move(rating, entry, skill)


def apply_correction(rating: Rating, entry: RatingChange, earlier: Sequence[RatingChange]) -> None:
    """`earlier` is the player's entries for that match: its result, and perhaps a refund."""
    skill = skill_of(rating)
    for old in earlier:
        skill = undo(skill, Skill(old.mu_before, old.sigma_before), Skill(old.mu_after, old.sigma_after))
    if entry.cause == Cause.VOID:
        was_played = any(old.cause == Cause.MATCH for old in earlier)
        rating.games -= was_played
        rating.wins -= was_played and entry.place == 1
    else:
        skill = Skill(skill.mu, rating.sigma)  # a refund returns the points, but the game was played
    _move(rating, entry, skill)


def _move(rating: Rating, entry: RatingChange, skill: Skill) -> None:
    entry.mu_before, entry.sigma_before = rating.mu, rating.sigma
    entry.mu_after, entry.sigma_after = rating.mu, rating.sigma = skill.mu, skill.sigma
