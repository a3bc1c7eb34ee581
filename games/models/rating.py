"""Ratings, with the ledger that they can be rebuilt from."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.match import Match, Pool

PROVISIONAL_GAMES = 10
OPPONENTS_NEEDED = 4  # different ones, for a place on a board
ESTABLISHED = models.Q(games__gte=PROVISIONAL_GAMES, lacks_opponents=False)


class Rating(models.Model):
    """Where the ledger has brought one user in one pool."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=10, choices=Pool)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True, blank=True)
    lacks_opponents = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "pool"], name="one_rating_in_each_pool")]
        indexes = [
            # It has every column that ranking reads, so a deep page is found without visiting the table.
            models.Index(
                fields=["pool", "-mu", "user", "played_at"], condition=ESTABLISHED, name="leaderboard"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.pool}"

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def is_established(self) -> bool:
        """Whether ESTABLISHED holds for it."""
        return not (self.is_provisional or self.lacks_opponents)


class RatingChange(models.Model):
    """An entry in the ledger, which runs in order of `id`. A mistake gets a new entry, never an edit."""

    class Cause(models.TextChoices):
        MATCH = "match"
        QUIT = "quit"  # of a match that was never really played
        VOID = "void"
        REFUND = "refund"

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes", db_index=False
    )
    pool = models.CharField(max_length=10, choices=Pool)
    match = models.ForeignKey(Match, models.PROTECT, related_name="rating_changes", db_index=False)
    cause = models.CharField(max_length=10, choices=Cause, default=Cause.MATCH)
    place = models.PositiveSmallIntegerField()
    # [mu, sigma, is a bot] of each finisher, first to last; empty for a void or a refund. It outlives a
    # deleted opponent's own entries and any later change to a bot's rating.
    finishers = models.JSONField(default=list, editable=False)
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    mu_after = models.FloatField()
    sigma_after = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match", "user", "cause"], name="one_change_for_each_cause")
        ]
        indexes = [models.Index(fields=["user", "pool", "-id"], name="latest_rating_changes")]

    def __str__(self) -> str:
        return f"{self.user} in {self.match_id}"
