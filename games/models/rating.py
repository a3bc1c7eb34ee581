"""Ratings, with the ledger that they can be rebuilt from."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.match import Match, Pool


class Rating(models.Model):
    """Where the ledger has brought one user in one pool."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    pool = models.CharField(max_length=10, choices=Pool)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "pool"], name="one_rating_in_each_pool")]

    def __str__(self) -> str:
        return f"{self.user} in {self.pool}"


class RatingChange(models.Model):
    """An entry in the ledger, which runs in order of `id`. A mistake gets a new entry, never an edit."""

    class Cause(models.TextChoices):
        MATCH = "match"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes")
    pool = models.CharField(max_length=10, choices=Pool)
    match = models.ForeignKey(Match, models.PROTECT, related_name="rating_changes")
    cause = models.CharField(max_length=10, choices=Cause, default=Cause.MATCH)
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

    def __str__(self) -> str:
        return f"{self.user} in {self.match_id}"
