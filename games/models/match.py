"""A match, from its deal to its replay."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from accounts import names
from accounts.preferences import avatar_of
from games.referee.setup import Kind as TableKind
from games.referee.setup import Policy, usual_policy

MATCH_ID_LENGTH = 14  # 83 bits: the link to a private match cannot be guessed
LISTED_SEATS = models.Q(pool__gt="") | models.Q(is_listed_casual=True)


def new_match_id() -> str:
    return get_random_string(MATCH_ID_LENGTH)


def seat_name(bot: str, username: str | None, alias: str, holder_id: int | None) -> str | None:
    """None for a player whose account has been deleted."""
    if bot:
        return bot.title()
    if username:
        return alias or username
    return alias if holder_id else None


class Pool(models.TextChoices):
    DUEL = "duel", _("Duels")
    FOUR = "four", _("Tables of four")
    SPRINT = "sprint", _("Sprint")


class Matches(models.QuerySet["Match"]):
    def visible_to(self, user: AbstractBaseUser | AnonymousUser) -> "Matches":
        """The matches that this user may find without having their link: listed ones, and their own."""
        visible = models.Q(listed=True)
        if user.is_authenticated:
            own = MatchPlayer.objects.filter(models.Q(user_id=user.pk) | models.Q(holder_id=user.pk))
            visible |= models.Q(models.Exists(own.filter(match=models.OuterRef("pk"))))
        return self.filter(visible)

    def with_players(self) -> "Matches":
        """Newest first, ready to be listed. Each has its players in `seated`, from first place to last."""
        own_fields = (
            each.name for each in MatchPlayer._meta.concrete_fields if not isinstance(each, FromMatch)
        )
        players = MatchPlayer.objects.select_related("user").only(
            *own_fields, "user__username", "user__preferences"
        )
        # Without `to_attr`, Django would build a queryset for every match.
        seated: Any = models.Prefetch("players", players, to_attr="seated")
        return self.defer("deal").order_by("-created_at", "-id").prefetch_related(seated)


class Match(models.Model):
    class Kind(models.TextChoices):
        RANKED = "ranked", _("Ranked")
        PRIVATE = "private", _("Private")

    class Status(models.TextChoices):
        OPEN = "open", _("In play")
        FINISHED = "finished", _("Finished")
        VOID = "void", _("Void")

    id = models.CharField(primary_key=True, max_length=MATCH_ID_LENGTH, default=new_match_id, editable=False)
    table_code = models.CharField(max_length=12, db_index=True)
    source = models.CharField(max_length=20, help_text="What started it, and hears how it ended.")
    kind = models.CharField(max_length=10, choices=Kind)
    # The fields of its Policy.
    fixed_seats = models.BooleanField()
    absence_forfeits = models.BooleanField()
    no_show = models.CharField(max_length=10)
    rated = models.BooleanField()
    listed = models.BooleanField()
    pool = models.CharField(max_length=10, choices=Pool, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    void_cause = models.CharField(max_length=20, blank=True)
    void_reason = models.TextField(blank=True, help_text="A moderator's words, shown on the match's page.")
    setup = models.JSONField()
    # Every hand, in order. Nobody, staff included, is shown it before the match has a replay.
    deal = models.JSONField(editable=False)
    cards_laid = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = Matches.as_manager()
    seated: list["MatchPlayer"]  # only from `with_players`

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="matches_by_date"),
            models.Index(fields=["status", "listed", "-created_at", "-id"], name="listed_matches"),
            models.Index(fields=["status", "pool", "-created_at", "-id"], name="matches_by_pool"),
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A program may name only the kind, as it could before a match had a source and a policy."""
        if not args:
            kind = kwargs.get("kind", "")
            usual = {"source": "queue" if kind == Match.Kind.RANKED else "lobby"} | asdict(usual_policy(kind))
            kwargs = usual | kwargs
        super().__init__(*args, **kwargs)

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def policy(self) -> Policy:
        no_show: Any = self.no_show
        return Policy(self.fixed_seats, self.absence_forfeits, no_show, self.rated, self.listed)

    @property
    def is_listed_casual(self) -> bool:
        return self.listed and not self.pool

    @property
    def table_kind(self) -> TableKind:
        return "ranked" if self.kind == Match.Kind.RANKED else "private"


class FromMatch(models.Field[Any, Any]):
    """A copy of the match's field of the same name, which `bulk_create` fills in too."""

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        if add:
            setattr(model_instance, self.attname, getattr(model_instance.match, self.attname))
        return super().pre_save(model_instance, add)


class MatchDate(FromMatch, models.DateTimeField[Any, Any]):
    pass


class MatchPool(FromMatch, models.CharField[Any, Any]):
    pass


class MatchFlag(FromMatch, models.BooleanField[Any, Any]):
    pass


class MatchPlayer(models.Model):
    """One seat of a match. Ratings are as shown to players; the ledger has the exact figures."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats", db_index=False
    )
    # With these, an index gives a player's matches newest first, however many they have.
    created_at = MatchDate(default=timezone.now, editable=False)
    pool = MatchPool(max_length=10, default="", editable=False)
    # Few matches outside the pools are listed, so finding them would otherwise mean reading all the rest.
    is_listed_casual = MatchFlag(default=False, editable=False)
    bot = models.CharField(max_length=20, blank=True)
    is_program = models.BooleanField(default=False, db_default=False)
    # What the user is called in this match, if not by their own name.
    alias = models.CharField(max_length=names.MAX_LENGTH, blank=True, default="", db_default="")
    # A shared device's players have no accounts. Their names and looks are the data of whoever held it.
    holder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    look = models.CharField(max_length=20, blank=True, default="", db_default="")
    colour = models.PositiveSmallIntegerField(null=True, blank=True)
    is_open = models.BooleanField(default=False, help_text="The match still claims this user.")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    left = models.BooleanField(default=False)
    # Set if they never really played: see `games.stats.participation`.
    absence = models.CharField(max_length=6, blank=True, default="", db_default="")
    slaps = models.PositiveIntegerField(null=True, blank=True, help_text="Of any kind.")
    slaps_won = models.PositiveIntegerField(default=0)
    false_slaps = models.PositiveIntegerField(default=0)
    best_ms = models.PositiveIntegerField(null=True, blank=True)
    median_ms = models.PositiveIntegerField(null=True, blank=True)
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["place", "seat"]
        indexes = [
            models.Index(fields=["user", "-created_at", "-match", "place"], name="places_by_date"),
            models.Index(fields=["user", "pool", "-created_at", "-match"], name="seats_by_pool"),
            models.Index(fields=["bot", "pool", "-created_at", "-match"], name="seats_by_bot"),
            models.Index(fields=["user", "best_ms"], name="seats_by_best_slap"),
            models.Index(fields=["holder"], condition=models.Q(holder__isnull=False), name="seats_by_holder"),
            *(
                models.Index(
                    fields=[who, "-created_at", "-match"],
                    condition=LISTED_SEATS,
                    name=f"listed_seats_by_{who}",
                )
                for who in ("user", "bot")
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "seat"], name="one_player_for_each_seat"),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(is_open=True), name="one_open_seat_for_each_user"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def really_played(players: Iterable["MatchPlayer"]) -> bool:
        """Whether a match had a person in it to the end, or nearly, and somebody for them to play."""
        present = [player for player in players if not player.absence]
        return len(present) > 1 and not all(player.bot for player in present)

    @property
    def name(self) -> str:
        name = seat_name(self.bot, self.user.username if self.user else None, self.alias, self.holder_id)
        return gettext("Deleted player") if name is None else name

    @property
    def avatar(self) -> str:
        return self.look or (avatar_of(self.user) if self.user else "")

    @property
    def portrait(self) -> str:
        """The name of a static file."""
        return (
            f"games/art/bots/{self.bot}.svg" if self.bot else f"games/art/avatars/{self.avatar or 'rat'}.svg"
        )

    @property
    def badge(self) -> str:
        """Empty for a person."""
        return gettext("bot") if self.bot else gettext("program") if self.is_program else ""

    @property
    def labelled_name(self) -> str:
        """For plain text, where a bot cannot wear its badge."""
        return f"{self.name} ({self.badge})" if self.badge else self.name

    @property
    def rating_change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before

    @property
    def signed_change(self) -> str:
        """With a true minus sign, as at the table."""
        return "" if self.rating_change is None else f"{self.rating_change:+d}".replace("-", "\N{MINUS SIGN}")


class Replay(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="replay")
    format = models.PositiveSmallIntegerField()
    gzipped = models.BinaryField()

    def __str__(self) -> str:
        return f"Replay of {self.match_id}"
