"""The user, who is a player with a name: their ties to others, their tokens, their notices and mail."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any, ClassVar, Self

from django.contrib.auth import models as auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Upper
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.name_queries import lock_looks, looking_like, named, named_caselessly
from accounts.signals import shut_out_on_commit
from accounts.site import Site, SitePage  # noqa: F401  (Django finds an app's models through this module)

NAME_TAKEN = names.NAME_TAKEN
# A permanent ban stores this as its `banned_until`.
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


class NameTaken(IntegrityError):
    """Saving would give a user a name that is not free. It is caught wherever a duplicate name is."""


class Named(models.Model):
    """Columns that hold `names.looks(username)`, so that look-alike names can be found by index."""

    name_look = models.TextField(editable=False, db_default="")
    name_look_lower = models.TextField(editable=False, db_default="")

    class Meta:
        abstract = True


class Users(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The user with this name in any case or Unicode form, if there is one."""
        return named(self.all(), name)

    def find(self, name: str) -> "User | None":
        """As `named`, in one query where the name is spelled as usual."""
        exact = next(iter(self.filter(name_key=names.key(name))), None)
        return exact or named_caselessly(self.all(), name).first()

    def find_or_404(self, name: str) -> "User":
        if user := self.find(name):
            return user
        raise Http404("No player has that name.")

    def why_taken(self, name: str, user_id: int | None) -> StrOrPromise | None:
        """Why this user, or a new one, cannot take the name. None if they can."""
        others = self.filter(looking_like(name)).exclude(pk=user_id or 0)
        if keys := set(others.values_list("name_key", flat=True)):
            return NAME_TAKEN if names.key(name) in keys else names.NAME_TOO_ALIKE
        if FormerName.objects.filter(looking_like(name)).exists():
            return _("That name is no longer available.")
        return None

    def banned(self) -> models.QuerySet["User"]:
        return self.filter(banned_until__gt=timezone.now())

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractBaseUser, auth.PermissionsMixin, Named):
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_spelling],
        error_messages={"unique": NAME_TAKEN},
    )
    # Folding the case can turn one character into three.
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    email = models.EmailField(_("e-mail"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    # The member who answers for it, if the account is a program's.
    owner = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, editable=False, related_name="programs", db_index=False
    )
    is_staff = models.BooleanField(_("staff"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    banned_until = models.DateTimeField(_("banned until"), null=True, blank=True)
    ban_reason = models.CharField(_("reason for the ban"), max_length=300, blank=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    last_seen = models.DateField(_("last seen"), default=timezone.localdate)
    language = models.CharField(_("language"), max_length=10, blank=True)
    preferences = models.JSONField(default=dict, editable=False)

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    # The fields as this copy last read or wrote them. It is replaced, never changed in place.
    _as_read: dict[str, Any] = {}

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        permissions = [("ban_user", "Can ban a user or lift a ban"), ("rename_user", "Can rename a user")]
        indexes = [
            models.Index(Upper("email"), name="user_email"),
            models.Index(fields=["last_seen"], condition=models.Q(is_guest=True), name="guests_last_seen"),
            models.Index(
                fields=["banned_until"], condition=models.Q(banned_until__isnull=False), name="banned_users"
            ),
            models.Index(fields=["id"], condition=models.Q(is_staff=True), name="staff_users"),
            models.Index(fields=["owner"], condition=models.Q(owner__isnull=False), name="programs_by_owner"),
            models.Index(fields=["name_look"], name="user_look"),
            models.Index(fields=["name_look_lower"], name="user_look_lower"),
        ]

    def __str__(self) -> str:
        return self.username

    def save(self, *, update_fields: Iterable[str] | None = None, **kwargs: Any) -> None:
        """Writes only the fields that this copy changed, so a stale one cannot undo a ban or a rename."""
        is_new = self._state.adding or self.pk is None
        changed = {name for name, value in self._values().items() if self._as_read.get(name, ...) != value}
        fields = changed - {"id"} if update_fields is None else set(update_fields)
        if "username" not in changed:
            fields.discard("username")
        loses_access = not is_new and self._loses_access(fields)
        if is_new or "username" in fields:
            fields |= {"name_key", "name_look", "name_look_lower"}
            with transaction.atomic():
                self._claim_name(is_new=is_new)
                super().save(update_fields=None if is_new else fields, **kwargs)
        else:
            super().save(update_fields=fields, **kwargs)
        self._note_as_read(None if is_new else fields)
        if loses_access:
            shut_out_on_commit(self)

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        user = super().from_db(*args, **kwargs)
        user._note_as_read(None)
        return user

    def refresh_from_db(
        self, using: str | None = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._note_as_read(fields)

    def _values(self) -> dict[str, Any]:
        """Without the deferred fields, which it would take a query to read."""
        held = vars(self)
        return {field.attname: held[field.attname] for field in self._meta.fields if field.attname in held}

    def _note_as_read(self, fields: Collection[str] | None) -> None:
        values = {name: value for name, value in self._values().items() if fields is None or name in fields}
        if "preferences" in values:
            values["preferences"] = deepcopy(values["preferences"])
        self._as_read = self._as_read | values

    def _claim_name(self, *, is_new: bool) -> None:
        self.username = names.tidy(self.username)
        self.name_key = names.key(self.username)
        self.name_look, self.name_look_lower = names.looks(self.username)
        if not is_new:
            stored = User.objects.select_for_update().values_list("username", flat=True).get(pk=self.pk)
            if stored == self.username:
                return
            if stored != self._as_read.get("username", stored):
                raise NameTaken("The user was renamed after this copy was read.")
        lock_looks(self.username)
        if refusal := User.objects.why_taken(self.username, self.pk):
            raise NameTaken(refusal)

    def _loses_access(self, fields: Collection[str]) -> bool:
        """Whether saving these fields bans or deactivates the user, or changes their password."""
        guarded = ("password", "is_active", "banned_until")
        if set(guarded).isdisjoint(fields):
            return False
        stored = User.objects.only(*guarded).filter(pk=self.pk).first()
        if stored is None:
            return False
        # Signing in may store the same password under a stronger hash, and leaves `_password` unset.
        has_new_password = getattr(self, "_password", None) is not None or not self.has_usable_password()
        had_another_password = stored.has_usable_password() and self.password != stored.password
        return (
            ("password" in fields and has_new_password and had_another_password)
            or ("is_active" in fields and stored.is_active and not self.is_active)
            or ("banned_until" in fields and self.is_banned and not stored.is_banned)
        )

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def is_program(self) -> bool:
        return self.owner_id is not None

    @property
    def may_be_rated(self) -> bool:
        return not (self.is_guest or self.is_program)

    @property
    def is_banned_for_good(self) -> bool:
        return self.banned_until == FOR_GOOD

    def clean(self) -> None:
        super().clean()
        is_new_name = self.username != self._as_read.get("username")
        if is_new_name and (refusal := User.objects.why_taken(self.username, self.pk)):
            raise ValidationError({"username": refusal})


class FormerNames(models.Manager["FormerName"]):
    def named(self, name: str) -> models.QuerySet["FormerName"]:
        return named(self.all(), name)

    def keep(self, user: User, name: str) -> None:
        look, lower = names.looks(name)
        kept = {"user": user, "username": name, "name_look": look, "name_look_lower": lower}
        self.update_or_create(name_key=names.key(name), defaults=kept)

    def release(self, name: str) -> None:
        """Free the name, and so the former names that would pass for it."""
        self.filter(looking_like(name)).delete()


class FormerName(Named):
    """A name that a moderator took away. It still signs its user in, and only a moderator can give it out."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    username = models.CharField(max_length=names.MAX_LENGTH)
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True)

    objects: ClassVar[FormerNames] = FormerNames()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["name_look"], name="former_look"),
            models.Index(fields=["name_look_lower"], name="former_look_lower"),
        ]

    def __str__(self) -> str:
        return self.username


class Friendship(models.Model):
    """One direction of a friendship, so two friends have two rows.

    It and Block are in this app so that the leaderboards and the queue can read them.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(User, models.CASCADE, related_name="befriended")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "friend"], name="one_friendship")]

    def __str__(self) -> str:
        return f"{self.user_id} and {self.friend_id}"


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.user_id} blocks {self.blocked_id}"


class Token(models.Model):
    """A key to the API and the sockets. Only its digest is kept."""

    class Scope(models.TextChoices):
        READ = "read", _("Read the account's data, with its private matches")
        TABLES = "tables", _("Create tables and run them")
        CHALLENGES = "challenges", _("Send and answer challenges")
        TOURNAMENTS = "tournaments", _("Create, run and join tournaments")
        PLAY = "play", _("Play, for a program only")

    NAME_LENGTH = 40

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", db_index=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    scopes = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_of_each_name")]

    def __str__(self) -> str:
        return self.name


class Notice(models.Model):
    """Something that a user should hear of. `accounts.notices` writes it and puts it into words."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=30)
    data = models.JSONField(default=dict)
    created_at = models.DateTimeField(_("written"), default=timezone.now)
    read_at = models.DateTimeField(_("dismissed"), null=True, blank=True)

    class Meta:
        verbose_name = _("notice")
        verbose_name_plural = _("notices")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.kind


class Mail(models.Model):
    """One message in the outbox. Its text is erased once it is sent or given up."""

    ERROR_LENGTH = 300

    class Status(models.TextChoices):
        WAITING = "waiting", _("Not sent yet")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Given up")

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="mail")
    address = models.TextField(_("e-mail"))
    subject = models.TextField(_("subject"))
    body = models.TextField()
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    error = models.CharField(_("last error"), max_length=ERROR_LENGTH, blank=True)
    created_at = models.DateTimeField(_("written"), default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("letter")
        verbose_name_plural = _("mail")
        default_permissions = ["view"]
        indexes = [models.Index(fields=["status", "due_at"], name="mail_due")]

    def __str__(self) -> str:
        return self.subject
