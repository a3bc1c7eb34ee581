"""The user: a player with a name."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Upper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.signals import shut_out_on_commit

NAME_TAKEN = _("Someone already has that name.")
# The end of a ban that has none.
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


class Users(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The user with this name in any case or Unicode form, if there is one."""
        return self.filter(name_key=names.key(name))

    def banned(self) -> models.QuerySet["User"]:
        return self.filter(banned_until__gt=timezone.now())

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractBaseUser, auth.PermissionsMixin):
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
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = names.tidy(self.username)
        self.name_key = names.key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        loses_access = self._loses_access(kwargs.get("update_fields"))
        super().save(*args, **kwargs)
        if loses_access:
            shut_out_on_commit(self)

    def _loses_access(self, fields: Collection[str] | None) -> bool:
        """Whether saving these fields bans or deactivates the user, or changes their password."""
        guarded = ("password", "is_active", "banned_until")
        if self._state.adding or (fields is not None and set(guarded).isdisjoint(fields)):
            return False
        stored = User.objects.only(*guarded).filter(pk=self.pk).first()
        if stored is None:
            return False
        # Signing in may store the same password under a stronger hash, and leaves `_password` unset.
        has_new_password = getattr(self, "_password", None) is not None or not self.has_usable_password()
        return (
            (has_new_password and stored.has_usable_password() and self.password != stored.password)
            or (stored.is_active and not self.is_active)
            or (self.is_banned and not stored.is_banned)
        )

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def is_banned_for_good(self) -> bool:
        return self.banned_until == FOR_GOOD

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})
