"""Writes rating changes down."""

from collections.abc import Sequence

from games.ladder.ratings import Skill, bot_skill, rate
from games.models import Match, MatchPlayer, Rating, RatingChange


def rate_match(match: Match, finishers: Sequence[MatchPlayer]) -> None:
    """Rate the players, given from first to last. Call it in the transaction that finishes the match.

    It sets their `rating_before` and `rating_after`, and leaves saving them to the caller.
    """
    ratings = _lock_ratings(match.pool, [player.user_id for player in finishers if player.user_id])
    before = [_skill(player, ratings) for player in finishers]
    for player, old, new in zip(finishers, before, rate(before), strict=True):
        if player.user_id is None:
            continue
        rating = ratings[player.user_id]
        rating.mu, rating.sigma, rating.games = new.mu, new.sigma, rating.games + 1
        rating.save()
        player.rating_before, player.rating_after = old.shown, new.shown
        RatingChange.objects.create(
            user_id=player.user_id,
            pool=match.pool,
            match=match,
            mu_before=old.mu,
            sigma_before=old.sigma,
            mu_after=new.mu,
            sigma_after=new.sigma,
        )


def _lock_ratings(pool: str, user_ids: Sequence[int]) -> dict[int, Rating]:
    """In one order for everybody, so that two recordings cannot deadlock."""
    locked = Rating.objects.select_for_update()
    return {
        user_id: locked.get_or_create(user_id=user_id, pool=pool, defaults=Skill()._asdict())[0]
        for user_id in sorted(user_ids)
    }


def _skill(player: MatchPlayer, ratings: dict[int, Rating]) -> Skill:
    if player.user_id is not None:
        return Skill(ratings[player.user_id].mu, ratings[player.user_id].sigma)
    # A bot, or someone who deleted their account in mid-game, counts at the rating that it sat down with.
    return bot_skill(player.rating_before or Skill().shown)
