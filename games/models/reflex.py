"""How players have reacted lately."""

from django.conf import settings
from django.db import models

from games.models.match import MATCH_ID_LENGTH, Match


class Reflex(models.Model):
    """One slap, or one pattern that the user did not slap in time, whoever took it.

    Only a user's latest are kept: the replays have them all.
    They run in order of `id`. Times are in milliseconds, and null for a miss.
    """

    class Outcome(models.TextChoices):
        WON = "won"
        BEATEN = "beaten"
        FALSE = "false"
        MISSED = "missed"

    GOOD = (Outcome.WON, Outcome.BEATEN)
    KEPT = 1000  # of a user's ranked ones, and as many of their others

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reflexes", db_index=False
    )
    # It comes from a match, or else from the solo run that has this id.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="reflexes")
    run = models.CharField(max_length=MATCH_ID_LENGTH, blank=True, default="", db_default="")
    # Whether it counts in the user's public figures, which it stops doing if its match is voided.
    ranked = models.BooleanField()
    card = models.PositiveIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    pattern = models.CharField(max_length=12, blank=True)
    score = models.PositiveIntegerField(null=True)
    claimed = models.PositiveIntegerField(null=True)
    elapsed = models.PositiveIntegerField(null=True)
    round_trip = models.PositiveIntegerField(null=True)

    class Meta:
        verbose_name_plural = "reflexes"
        indexes = [models.Index(fields=["user", "-id"], name="latest_reflexes")]

    def __str__(self) -> str:
        return f"{self.outcome} on card {self.card} of {self.match_id or self.run}"


class Hand(models.Model):
    """The speed of one user's good slaps in ranked games, over the reflexes that are kept."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="hand"
    )
    slaps = models.PositiveIntegerField()
    median_ms = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["median_ms", "user", "slaps"], name="fastest_hands")]

    def __str__(self) -> str:
        return f"{self.user}: {self.median_ms} ms"
