"""How reliably a player sees ranked games through."""

from django.conf import settings
from django.db import models


class Conduct(models.Model):
    """A user with no row has never left a ranked game or failed to show up."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="conduct"
    )
    games_left = models.PositiveIntegerField(default=0)
    no_shows = models.PositiveIntegerField(default=0)
    games_owed = models.PositiveIntegerField(default=0, help_text="Games to finish for a clean slate.")
    wait_until = models.DateTimeField(null=True, blank=True, help_text="When the queue opens to them again.")

    class Meta:
        verbose_name_plural = "conduct"

    def __str__(self) -> str:
        return f"Left {self.games_left}, did not show up for {self.no_shows}"
