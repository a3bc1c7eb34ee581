"""The ranked queue."""

from django.conf import settings
from django.db import models

from games.models.match import Pool


class QueueEntry(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="queue_entry")
    pool = models.CharField(max_length=10, choices=Pool)
    socket = models.CharField(max_length=32, help_text="The tab that holds this place.")
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField(help_text="When that tab last answered.")

    class Meta:
        verbose_name_plural = "queue entries"

    def __str__(self) -> str:
        return f"{self.user} waiting in {self.pool}"
