"""Friend requests, each user's choices, challenges, rooms and open tables.

Friendships and blocks are in `accounts`.
"""

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.models import Match
from social.terms import Terms

USER = settings.AUTH_USER_MODEL
SLUG_LENGTH = 100


class FriendRequest(models.Model):
    sender = models.ForeignKey(USER, models.CASCADE, related_name="requests_sent", db_index=False)
    recipient = models.ForeignKey(USER, models.CASCADE, related_name="requests_received")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["sender", "recipient"], name="one_friend_request")]

    def __str__(self) -> str:
        return f"{self.sender_id} asks {self.recipient_id}"


class Choices(models.Model):
    """Someone who has never changed any has no row."""

    class Challengers(models.TextChoices):
        EVERYONE = "everyone", _("Everyone")
        FRIENDS = "friends", _("Friends")
        NOBODY = "nobody", _("Nobody")

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="choices")
    challengers = models.CharField(max_length=10, choices=Challengers, default=Challengers.EVERYONE)
    is_hidden = models.BooleanField(default=False, help_text="Not even friends see that they are online.")
    usual_terms = models.JSONField(default=dict)
    links_revoked = models.PositiveIntegerField(default=0, help_text="It is part of their invitation link.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.user_id)

    @classmethod
    def of(cls, user_id: int) -> "Choices":
        return cls.objects.filter(user_id=user_id).first() or cls(user_id=user_id)


class Challenges(models.QuerySet["Challenge"]):
    def known_to(self, user_id: int) -> "Challenges":
        return self.filter(models.Q(sender=user_id) | models.Q(recipient=user_id, is_muted=False))

    def open(self) -> "Challenges":
        return self.filter(status=Challenge.Status.OPEN, lapses_at__gt=timezone.now())


class Challenge(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Unanswered")  # it has lapsed once its time has passed
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    sender = models.ForeignKey(USER, models.CASCADE, related_name="challenges_sent")
    recipient = models.ForeignKey(USER, models.CASCADE, related_name="challenges_received")
    stored_terms = models.JSONField()
    is_rematch = models.BooleanField(default=False)
    # Its recipient has blocked its sender, to whom it looks like any other.
    is_muted = models.BooleanField(default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    lapses_at = models.DateTimeField(db_index=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = Challenges.as_manager()

    class Meta:
        verbose_name = _("challenge to a game")
        verbose_name_plural = _("challenges to a game")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.sender} → {self.recipient}"

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN and self.lapses_at > timezone.now()


class Room(models.Model):
    owner = models.ForeignKey(USER, models.CASCADE, related_name="rooms")
    name = models.CharField(_("name"), max_length=names.MAX_LENGTH)
    slug = models.CharField(_("link"), max_length=SLUG_LENGTH, db_index=True)
    is_unlisted = models.BooleanField(_("unlisted"), default=False)
    is_for_friends = models.BooleanField(_("friends only"), default=False)
    is_closed = models.BooleanField(_("closed by a moderator"), default=False)
    setup = models.JSONField()
    handicaps = models.JSONField(default=dict)  # ms, by user id
    table_code = models.CharField(max_length=12, blank=True)  # of its latest table, which may have closed
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    score_since = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        default_permissions = ["view"]
        permissions = [("moderate_room", "Can rename or close a room")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.slug])


class RoomLink(models.Model):
    """A room's slug, or one that it had before a moderator renamed it."""

    slug = models.CharField(primary_key=True, max_length=SLUG_LENGTH)
    room = models.ForeignKey(Room, models.CASCADE, related_name="links")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.slug


class RoomTable(models.Model):
    """A table that a room has had. Its games are the matches that were played at these."""

    code = models.CharField(primary_key=True, max_length=12)
    room = models.ForeignKey(Room, models.CASCADE, related_name="tables")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code


class OpenTable(models.Model):
    """Says which live tables to look at. The table itself says whether it is still listed."""

    code = models.CharField(primary_key=True, max_length=12)
    listed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code
