"""Something about a player that a moderator should look at."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.match import MATCH_ID_LENGTH, Match


class Case(models.Model):
    class Cause(models.TextChoices):
        TOO_QUICK = "too_quick", _("Quicker than people are")
        TOO_STEADY = "too_steady", _("Steadier than people are")
        UNDERCLAIMS = "underclaims", _("Claims less than the connection explains")
        BOOSTING = "boosting", _("Wins that were handed over")
        THROWING = "throwing", _("Losing on purpose")
        REPORT = "report", _("Reported by a player")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        DISMISSED = "dismissed", _("Dismissed")
        UPHELD = "upheld", _("Upheld")

    class Complaint(models.TextChoices):
        CHEATING = "cheating", _("Cheating")
        NAME = "name", _("An offensive name")
        SPOILING = "spoiling", _("Stalling or losing on purpose")
        OTHER = "other", _("Something else")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="cases", verbose_name=_("player")
    )
    cause = models.CharField(_("cause"), max_length=12, choices=Cause)
    # It arose in a match, or else in the solo run or the tournament that has this id.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="cases")
    run = models.CharField(max_length=MATCH_ID_LENGTH, blank=True, default="", db_default="")
    tournament = models.CharField(max_length=MATCH_ID_LENGTH, blank=True, default="", db_default="")
    # For boosting and losing on purpose, the ids of the matches that show it.
    games = models.JSONField(null=True, blank=True, editable=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="reports"
    )
    complaint = models.CharField(_("complaint"), max_length=10, choices=Complaint, blank=True)
    comment = models.CharField(max_length=500, blank=True)
    # How many losses were made good, or null until a moderator has asked for that.
    refunds = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = _("case")
        verbose_name_plural = _("cases")
        default_permissions = ["view"]
        permissions = [("decide_case", "Can dismiss or uphold a case, and refund its victims")]
        indexes = [
            models.Index(fields=["status", "-id"], name="cases_by_status"),
            models.Index(fields=["cause", "-id"], name="cases_by_cause"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "user", "reporter"], name="one_report_of_each_opponent")
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.get_cause_display()}"
