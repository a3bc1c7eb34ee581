"""The ranked queue, from joining it to being called to a table."""

from typing import Any

from django.conf import settings
from django.db import models
from django.dispatch import receiver

from accounts.signals import shut_out
from games.models.match import Match, Pool


class QueueEntry(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="queue_entry")
    pool = models.CharField(max_length=10, choices=Pool)
    people_only = models.BooleanField(default=False)
    bot_now = models.BooleanField(default=False, db_default=False, help_text="They will wait for nobody.")
    rivals = models.JSONField(default=list, help_text="The users met in both of the last two games.")
    socket = models.CharField(max_length=32, help_text="The tab that holds this place.")
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField(help_text="When that tab last answered.")

    class Meta:
        verbose_name_plural = "queue entries"

    def __str__(self) -> str:
        return f"{self.user} waiting in {self.pool}"


@receiver(shut_out)
def drop_from_queue(user_id: int, **_: Any) -> None:
    QueueEntry.objects.filter(user_id=user_id).delete()


class Summons(models.Model):
    """A seat that its player has not been told of yet, and so cannot be blamed for leaving empty."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, related_name="summonses")

    class Meta:
        verbose_name_plural = "summonses"

    def __str__(self) -> str:
        return f"{self.user} to {self.match_id}"


class FrontPlace(models.Model):
    """The right to be paired first, for someone whose match was called off."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="front_place"
    )
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} at the front"
