"""Writes rating changes down."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext

from accounts import notices
from games.ladder.entries import RESULTS, Cause, apply_correction, apply_result, lacks_opponents, skill_of
from games.ladder.ratings import CENTRE, Skill, bot_skill, mu_of, rate
from games.models import Match, MatchPlayer, Pool, Rating, RatingChange


def _refund_in_words(data: notices.Data) -> str:
    sentence = ngettext(
        "You lost %(games)d game to a player who broke the rules. Rating refunded: +%(points)d.",
        "You lost %(games)d games to a player who broke the rules. Rating refunded: +%(points)d.",
        data["games"],
    )
    return f"{Pool(data['pool']).label}: {sentence % data}"


REFUNDED = notices.register(
    notices.Kind("refunded", _refund_in_words, lambda data: reverse("match", args=[data["match"]]))
)


def rate_match(match: Match, finishers: Sequence[MatchPlayer], *, was_played: bool = True) -> None:
    """Rate the players, given from first to last. Call it in the transaction that finishes the match.

    It sets their `rating_before` and `rating_after`, and leaves saving them to the caller. A match that
    was never really played moves only those who gave it up, losing or after playing, and only down.
    """
    if not (was_played or any(map(_gave_up, finishers))):
        return
    ratings = _lock_ratings(match.pool, [player.user_id for player in finishers if player.user_id])
    before = [_skill(player, ratings) for player in finishers]
    for place, (player, old, new) in enumerate(zip(finishers, before, rate(before), strict=True), 1):
        if player.user_id is None or not (was_played or (_gave_up(player) and new.mu < old.mu)):
            continue
        entry = RatingChange(
            user_id=player.user_id,
            pool=match.pool,
            match=match,
            cause=Cause.MATCH if was_played else Cause.QUIT,
            place=place,
            finishers=before,
            created_at=match.ended_at or timezone.now(),
        )
        rating = ratings[player.user_id]
        is_unproven = rating.lacks_opponents or not rating.games
        apply_result(rating, entry, new)
        entry.save()
        rating.lacks_opponents = is_unproven and lacks_opponents(rating)
        rating.save()
        player.rating_before, player.rating_after = old.shown, new.shown


def _gave_up(player: MatchPlayer) -> bool:
    return player.absence == "behind" or (player.left and not player.absence)


@transaction.atomic
def void_ratings(match: Match) -> None:
    """Take back whatever this match still counts for. Repeating it changes nothing."""
    results = list(match.rating_changes.filter(cause__in=RESULTS))
    ratings = _lock_ratings(match.pool, [result.user_id for result in results])
    for result in results:
        _correct(ratings[result.user_id], result, Cause.VOID)


def refund_opponents(cheat_id: int) -> int:
    """Return the points lost by those who finished behind this user, and say how many losses that was.

    A loss that was already refunded, or whose match is void, is passed over. Each victim gets one notice for
    each pool.
    """
    cheated = RatingChange.objects.filter(user_id=cheat_id, cause=Cause.MATCH)
    losses = RatingChange.objects.filter(
        Exists(cheated.filter(match=OuterRef("match"), place__lt=OuterRef("place"))),
        cause=Cause.MATCH,
        mu_after__lt=F("mu_before"),
    )
    refunded = 0
    in_order = losses.order_by("pool", "user_id", "id")
    for (pool, user_id), own in groupby(in_order, attrgetter("pool", "user_id")):
        with transaction.atomic():
            rating = _lock_ratings(pool, [user_id])[user_id]
            if returned := [loss for loss in own if _correct(rating, loss, Cause.REFUND)]:
                points, latest = sum(map(_points_lost, returned)), returned[-1].match_id
                notices.notify(user_id, REFUNDED, pool=pool, points=points, games=len(returned), match=latest)
        refunded += len(returned)
    return refunded


def _points_lost(loss: RatingChange) -> int:
    """As the match's page shows it."""
    return Skill(loss.mu_before, loss.sigma_before).shown - Skill(loss.mu_after, loss.sigma_after).shown


def _correct(rating: Rating, result: RatingChange, cause: Cause) -> bool:
    """The lock on `rating` is what keeps two moderators from making one correction twice."""
    earlier = list(RatingChange.objects.filter(match_id=result.match_id, user_id=result.user_id))
    if any(entry.cause in {cause, Cause.VOID} for entry in earlier):
        return False
    entry = RatingChange(
        user_id=result.user_id, pool=result.pool, match_id=result.match_id, cause=cause, place=result.place
    )
    apply_correction(rating, entry, earlier)
    entry.save()
    if cause == Cause.VOID:
        rating.lacks_opponents = lacks_opponents(rating)
    rating.save()
    return True


def _lock_ratings(pool: str, user_ids: Iterable[int]) -> dict[int, Rating]:
    """In one order for everybody, so that two recordings cannot deadlock."""
    locked, new = Rating.objects.select_for_update(), {"mu": Skill().mu, "sigma": Skill().sigma}
    return {
        user_id: locked.get_or_create(user_id=user_id, pool=pool, defaults=new)[0]
        for user_id in sorted(user_ids)
    }


def _skill(player: MatchPlayer, ratings: dict[int, Rating]) -> Skill:
    if player.user_id is not None:
        return skill_of(ratings[player.user_id])
    # A bot, or someone who deleted their account in mid-game, counts at the rating that it sat down with.
    rating = CENTRE if player.rating_before is None else player.rating_before
    return bot_skill(rating) if player.bot else Skill(mu_of(rating))
