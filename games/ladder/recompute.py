"""Rebuilds every rating by replaying the ledger."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Case, F, Min, When, Window

from games.ladder.entries import (
    RESULTS,
    apply_correction,
    apply_result,
    lacks_opponents,
    new_rating,
    skill_of,
)
from games.ladder.ratings import Skill, rate
from games.models import Rating, RatingChange

_FIGURES = ("mu", "sigma", "games", "wins", "played_at", "lacks_opponents")
_BATCH = 2000

Ladder = dict[tuple[int, str], Rating]  # by user and pool


class Recount(NamedTuple):
    entries: int
    ratings: int
    wrong: int


@transaction.atomic
def recompute(*, repair: bool) -> Recount:
    """Compare the stored ratings with the ledger's and, if asked, put them right. The ledger is only read."""
    if connection.vendor == "postgresql":
        # Matches that end meanwhile wait to be recorded. SQLite's transaction does as much by itself.
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")
    replayed = replay()
    stored = {(rating.user_id, rating.pool): rating for rating in Rating.objects.iterator(_BATCH)}
    due = {key: replayed.get(key) or new_rating(*key) for key in replayed.keys() | stored.keys()}
    wrong = [rating for key, rating in due.items() if key not in stored or not _agree(rating, stored[key])]
    if repair:
        for rating in wrong:
            rating.lacks_opponents = lacks_opponents(rating)
        Rating.objects.bulk_create(
            wrong, _BATCH, update_conflicts=True, unique_fields=["user", "pool"], update_fields=_FIGURES
        )
    return Recount(RatingChange.objects.count(), len(due), len(wrong))


def replay() -> Ladder:
    ladder: Ladder = {}
    corrected = set(RatingChange.objects.exclude(cause__in=RESULTS).values_list("match", "user"))
    earlier: dict[tuple[str, int], list[RatingChange]] = {key: [] for key in corrected}
    for entries in _steps():
        ratings = [ladder.setdefault((e.user_id, e.pool), new_rating(e.user_id, e.pool)) for e in entries]
        if entries[0].cause in RESULTS:
            _replay_match(entries, ratings)
        else:
            apply_correction(ratings[0], entries[0], earlier[entries[0].match_id, entries[0].user_id])
        for entry in entries:
            earlier.get((entry.match_id, entry.user_id), []).append(entry)
    return ladder


def _steps() -> Iterator[list[RatingChange]]:
    """Each match's results together, and each correction alone. Two matches' ids can interleave."""
    first_of_match = Window(Min("id"), partition_by=["match"])
    step = Case(When(cause__in=RESULTS, then=first_of_match), default=F("id"))
    entries = RatingChange.objects.annotate(step=step).order_by("step").iterator(_BATCH)
    for _, together in groupby(entries, lambda entry: entry.step):
        yield list(together)


def _replay_match(entries: list[RatingChange], ratings: list[Rating]) -> None:
    """Whoever has no entry, such as a bot or a deleted account, counts as they were written down."""
    skills = [Skill(*finisher) for finisher in entries[0].finishers]
    for entry, rating in zip(entries, ratings, strict=True):
        skills[entry.place - 1] = skill_of(rating)
    after = rate(skills)
    for entry, rating in zip(entries, ratings, strict=True):
        apply_result(rating, entry, after[entry.place - 1])


def _agree(one: Rating, other: Rating) -> bool:
    """Another machine's maths library may round the last digit differently."""
    return (
        math.isclose(one.mu, other.mu, abs_tol=1e-9)
        and math.isclose(one.sigma, other.sigma, abs_tol=1e-9)
        and (one.games, one.wins, one.played_at) == (other.games, other.wins, other.played_at)
    )
