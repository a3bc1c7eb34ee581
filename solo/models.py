"""Runs, the boards' entries, each player's progress, and their stars."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match, new_match_id
from games.models.match import MATCH_ID_LENGTH
from solo import courses

# An unfinished run can be resumed for this long after its day has ended.
GRACE = timedelta(hours=1)


def day_of(moment: datetime) -> date:
    """The day turns at midnight UTC for everyone."""
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


class Mode(models.TextChoices):
    DAILY = "daily", _("The daily")
    PRACTICE = "practice", _("Daily practice")
    SURVIVAL = "survival", _("Survival")
    DRILL = "drill", _("The drill")
    RACE = "race", _("A race against a ghost")


class Device(models.TextChoices):
    KEY = "key", _("Keys")
    TOUCH = "touch", _("Touch")
    MOUSE = "mouse", _("Mouse")
    MIXED = "mixed", _("Mixed")


class Run(models.Model):
    id = models.CharField(primary_key=True, max_length=MATCH_ID_LENGTH, default=new_match_id, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="runs",
        db_index=False,
        verbose_name=_("player"),
    )
    mode = models.CharField(_("kind"), max_length=10, choices=Mode)
    day = models.DateField()  # on which it began
    started_at = models.DateTimeField(_("begun"), default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    focus = models.CharField(max_length=12, blank=True)  # a drill's one pattern, which has bests of its own
    stored_course = models.JSONField()
    stored_piles = models.JSONField(default=list)
    socket = models.CharField(max_length=16, blank=True)  # the only one that may add to it
    # The run that a race is against. The course has a copy of its piles, which outlives it.
    ghost = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="races")
    # These are set when it ends.
    time_ms = models.PositiveIntegerField(null=True, blank=True)
    taken = models.PositiveSmallIntegerField(default=0)
    device = models.CharField(_("device"), max_length=5, choices=Device, blank=True)
    is_scored = models.BooleanField(default=True, help_text="It counts for boards and personal bests.")
    void_reason = models.TextField(blank=True)

    class Meta:
        verbose_name = _("solo run")
        verbose_name_plural = _("solo runs")
        default_permissions = ["view"]
        permissions = [("void_run", "Can take a run off the boards")]
        indexes = [
            models.Index(fields=["user", "mode", "-started_at"], name="runs_of_user"),
            models.Index(fields=["user", "-started_at", "-id"], name="runs_of_user_by_date"),
            models.Index(fields=["-started_at", "-id"], name="runs_by_date"),
            models.Index(fields=["mode", "-started_at", "-id"], name="runs_by_mode"),
            models.Index(fields=["user", "mode", "focus", "time_ms"], name="runs_of_user_by_time"),
            models.Index(fields=["day"], condition=models.Q(ended_at=None), name="open_runs"),
            models.Index(fields=["day", "mode", "is_scored", "time_ms"], name="runs_of_day"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "day"], condition=models.Q(mode="daily"), name="one_daily_a_day"
            ),
            models.UniqueConstraint(fields=["user", "ghost"], name="one_race_against_each_ghost"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.id])

    @cached_property
    def course(self) -> courses.Course:
        return msgspec.convert(self.stored_course, courses.Course)

    @property
    def piles(self) -> list[courses.Pile]:
        return msgspec.convert(self.stored_piles, list[courses.Pile])

    def has_lapsed(self, now: datetime) -> bool:
        return self.ended_at is None and now >= end_of(self.day) + GRACE


class Entry(models.Model):
    """A member's best run on one board: once among all devices, and once among those of its own."""

    board = models.CharField(max_length=10)  # "survival", or a daily's date
    device = models.CharField(max_length=5, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    run = models.ForeignKey(Run, models.CASCADE, related_name="entries")
    order = models.PositiveIntegerField()  # the lowest is first

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["board", "device", "order", "user"], name="entries_in_order")]
        constraints = [
            models.UniqueConstraint(fields=["user", "board", "device"], name="one_entry_on_each_board")
        ]

    def __str__(self) -> str:
        return f"{self.board}: {self.run_id}"


class Performance(models.Model):
    """How a player reacted in one match or run: a point on their chart."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="performances", db_index=False
    )
    at = models.DateTimeField()
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="+")
    is_private = models.BooleanField()
    # Of its good slaps, in ms.
    median_ms = models.PositiveIntegerField(null=True)
    best_ms = models.PositiveIntegerField(null=True)
    # For each pattern: how many were seen, how many slapped, and their median.
    patterns = models.JSONField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["user", "-at"], name="performances_of_user")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.match_id or self.run_id}"


class Star(models.Model):
    """One for each game that earned it, so that voiding a game takes away only what no other did."""

    class Feat(models.TextChoices):
        WIN = "win", _("Win")
        CLEAN = "clean", _("Win with no false slap")
        WIDE = "wide", _("Win twice as many slaps")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="stars", db_index=False)
    bot = models.CharField(max_length=20)
    feat = models.CharField(max_length=5, choices=Feat)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["user", "bot", "feat"], name="stars_of_user")]

    def __str__(self) -> str:
        return f"{self.bot}: {self.feat}"
