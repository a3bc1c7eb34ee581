"""Something about a player that a moderator should look at."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.match import Match


class Case(models.Model):
    class Cause(models.TextChoices):
        TOO_QUICK = "too_quick", _("Quicker than people are")
        TOO_STEADY = "too_steady", _("Steadier than people are")
        UNDERCLAIMS = "underclaims", _("Claims less than the connection explains")
        REPORT = "report", _("Reported by a player")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        DISMISSED = "dismissed", _("Dismissed")
        UPHELD = "upheld", _("Upheld")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="cases")
    cause = models.CharField(max_length=12, choices=Cause)
    match = models.ForeignKey(Match, models.PROTECT, related_name="cases")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.user}: {self.get_cause_display()}"
