"""A tournament, its entrants and its games. Standings and brackets are worked out from the games."""

from typing import Final

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.matches import sources
from games.models import Match, Pool, new_match_id
from games.models.match import MATCH_ID_LENGTH
from games.referee.length import by_length
from games.referee.setup import Setup
from tournaments import knockout

NAME_LENGTH: Final = 60
MOST_MINUTES: Final = 360
MOST_IN_ARENA: Final = 1000


class Length(models.TextChoices):
    SPRINT = "sprint", _("Sprint")
    FIVE = "five", _("Five minutes")
    FULL = "full", _("To the last card")


class Terms(models.Model):
    """What a recurring arena passes on to each of its tournaments."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    length = models.CharField(_("game"), max_length=6, choices=Length, default=Length.SPRINT)
    rated = models.BooleanField(_("rated"), default=False)
    minutes = models.PositiveSmallIntegerField(
        _("minutes"), default=30, validators=[MinValueValidator(1), MaxValueValidator(MOST_MINUTES)]
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def pool(self) -> str:
        """Whose ratings seed it, and whose rules it has if it is rated."""
        return Pool.SPRINT if self.length == Length.SPRINT else Pool.DUEL

    @property
    def setup(self) -> Setup:
        return sources.ranked_setup(self.pool) if self.rated else by_length(sources.setup())[self.length]


class Schedule(Terms):
    time = models.TimeField(_("time"))
    zone = models.CharField(_("time zone"), max_length=64)
    weekdays = models.JSONField(_("days"), default=list)  # Monday is 0
    is_active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("recurring arena")
        verbose_name_plural = _("recurring arenas")
        default_permissions = ["view", "add", "change"]


class Tournament(Terms):
    class Format(models.TextChoices):
        ARENA = "arena", _("Arena")
        KNOCKOUT = "knockout", _("Knockout")

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        RANDOM = "random", _("At random")

    class Status(models.TextChoices):
        OPEN = "open", _("Open to join")
        RUNNING = "running", _("In play")
        FINISHED = "finished", _("Finished")

    id = models.CharField(primary_key=True, max_length=MATCH_ID_LENGTH, default=new_match_id, editable=False)
    code = models.CharField(max_length=12, unique=True)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "tournaments", null=True)
    schedule = models.ForeignKey(Schedule, models.PROTECT, "tournaments", null=True)
    previous = models.OneToOneField("self", models.SET_NULL, related_name="rerun", null=True)
    format = models.CharField(_("format"), max_length=8, choices=Format, default=Format.ARENA)
    is_public = models.BooleanField(_("public"), default=False)
    best_of = models.PositiveSmallIntegerField(default=1)
    seeding = models.CharField(max_length=6, choices=Seeding, default=Seeding.RATING)
    third_place = models.BooleanField(default=False)
    admits_programs = models.BooleanField(default=False, db_default=False)

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    is_closed = models.BooleanField(default=False)  # by a moderator
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    starts_at = models.DateTimeField(null=True)  # None waits for the organiser
    started_at = models.DateTimeField(null=True)  # stays None if it is called off
    paused_at = models.DateTimeField(null=True)
    # When an arena's time is up, or when any tournament finished.
    ends_at = models.DateTimeField(null=True)
    # When the worker must next look at it. A running tournament is always due.
    due_at = models.DateTimeField(null=True)
    # This is for compare-and-swap: it goes up with any change that could make a pairing wrong, and a pairing
    # is saved only if it is unchanged.
    version = models.PositiveIntegerField(default=0)

    size: int  # only from `queries.with_sizes`

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        default_permissions = ["view"]
        permissions = [("moderate_tournament", "Can rename or close a tournament, and run a recurring one")]
        indexes = [
            models.Index(fields=["due_at"], name="tournaments_due"),
            models.Index(fields=["-created_at"], name="tournaments_by_date"),
            models.Index(fields=["is_public", "status", "-ends_at"], name="public_tournaments"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["schedule"], condition=models.Q(status="open"), name="one_open_for_each_schedule"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def is_arena(self) -> bool:
        return self.format == self.Format.ARENA

    @property
    def most_entrants(self) -> int:
        return MOST_IN_ARENA if self.is_arena else knockout.MOST

    @property
    def takes_entrants(self) -> bool:
        return self.status == self.Status.OPEN or (self.is_arena and self.status == self.Status.RUNNING)


class Entrant(models.Model):
    class State(models.TextChoices):
        IN = "in"
        PAUSED = "paused"  # in an arena
        WITHDRAWN = "withdrawn"  # from a knockout
        REMOVED = "removed"

    tournament = models.ForeignKey(Tournament, models.CASCADE, "entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "entrants", null=True)
    alias = models.CharField(max_length=names.MAX_LENGTH, blank=True)  # their name in this tournament only
    state = models.CharField(max_length=10, choices=State, default=State.IN)
    ready_at = models.DateTimeField(default=timezone.now)  # when they joined, or last came back
    seed = models.PositiveSmallIntegerField(null=True)
    busy_since = models.DateTimeField(null=True)  # their next game is waiting for another of theirs to end
    is_left_over = models.BooleanField(default=False)
    times_left_over = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True)  # once it has finished, for their profile

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_for_each_user")]

    def __str__(self) -> str:
        return (self.alias or self.user.username) if self.user else gettext("Deleted player")


class Game(models.Model):
    """One meeting of two entrants. It leaves OPEN once, by a conditional update."""

    class Outcome(models.TextChoices):
        OPEN = "open"
        PLAYED = "played"
        FORFEIT = "forfeit"  # the loser did not come; with no winner, neither did
        DECIDED = "decided"  # by the organiser
        VOID = "void"  # it is as if they had not met
        LATE = "late"  # the tournament ended first

    tournament = models.ForeignKey(Tournament, models.CASCADE, "games")
    match = models.OneToOneField(Match, models.CASCADE, related_name="tournament_game", null=True)
    one = models.ForeignKey(Entrant, models.CASCADE, "+")  # in seat 0
    two = models.ForeignKey(Entrant, models.CASCADE, "+")
    # Its place in a knockout's bracket.
    round = models.PositiveSmallIntegerField(default=0)
    number = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.OPEN)
    winner = models.ForeignKey(Entrant, models.CASCADE, "+", null=True)
    loser_left = models.BooleanField(default=False)
    is_called = models.BooleanField(default=False)  # its players have been told to come
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.one} – {self.two}"


class Announcement(models.Model):
    """An organiser's act, which everyone is shown."""

    class Kind(models.TextChoices):
        REMOVED = "removed"
        RENAMED = "renamed"
        PAUSED = "paused"
        RESUMED = "resumed"
        DECIDED = "decided"
        EXTENDED = "extended"
        ENDED = "ended"
        RERUN = "rerun"

    tournament = models.ForeignKey(Tournament, models.CASCADE, "announcements")
    kind = models.CharField(max_length=10, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.SET_NULL, "+", null=True)
    minutes = models.PositiveSmallIntegerField(default=0)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind
