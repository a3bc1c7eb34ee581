"""The log of what staff have done."""

from collections.abc import Callable
from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FOR_GOOD

REASON_LENGTH = 300


class Indelible(Exception):
    """The log can only be added to."""


class Actions(models.QuerySet["Action"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise Indelible

    def delete(self) -> NoReturn:
        raise Indelible

    def bulk_create(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Indelible  # it can overwrite rows too

    def strike_out(self, without_name: Callable[[str], str]) -> None:
        """The one exception: a deleted player's name goes from the text. The rest of each entry stays."""
        for pk, reason, old_name, new_name in self.values_list("pk", "reason", "old_name", "new_name"):
            models.QuerySet(self.model).filter(pk=pk).update(
                reason=without_name(reason),
                old_name=without_name(old_name),
                new_name=without_name(new_name),
            )


def _reference(to: str, related_name: str) -> "models.ForeignKey[Any, Any]":
    """An entry outlives what it refers to, and keeps its number."""
    return models.ForeignKey(to, models.DO_NOTHING, related_name, null=True, db_constraint=False)


class Action(models.Model):
    class Kind(models.TextChoices):
        BAN = "ban", _("Banned a player")
        LIFT = "lift", _("Lifted a ban")
        RENAME = "rename", _("Renamed a player")
        VOID = "void", _("Voided a match")
        VOID_RUN = "void_run", _("Took a run off the boards")
        RENAME_ROOM = "rename_room", _("Renamed a room")
        CLOSE_ROOM = "close_room", _("Closed a room")
        RENAME_TOURNAMENT = "rename_event", _("Renamed a tournament")
        CLOSE_TOURNAMENT = "close_event", _("Closed a tournament")
        SCHEDULE = "schedule", _("Changed a recurring arena")
        DISMISS = "dismiss", _("Dismissed a case")
        UPHOLD = "uphold", _("Upheld a case")
        REFUND = "refund", _("Refunded opponents")
        PAUSE = "pause", _("Stopped new games")
        RESUME = "resume", _("Allowed new games")
        BOT_OFF = "bot_off", _("Switched a bot off")
        BOT_ON = "bot_on", _("Switched a bot on")
        EDIT_USER = "edit_user", _("Edited an account")
        EDIT_GROUP = "edit_group", _("Edited a group")
        EDIT_SITE = "edit_site", _("Changed the site's settings")
        DROP_TOTP = "drop_totp", _("Turned off two-step sign-in")
        DELETE = "delete", _("Deleted an account")

    at = models.DateTimeField(_("time"), default=timezone.now)
    kind = models.CharField(_("action"), max_length=12, choices=Kind)
    by = _reference(settings.AUTH_USER_MODEL, "actions_taken")
    user = _reference(settings.AUTH_USER_MODEL, "actions")
    match = _reference("games.Match", "actions")
    case = _reference("games.Case", "actions")
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH, blank=True)
    until = models.DateTimeField(null=True, blank=True)
    old_name = models.TextField(blank=True)
    new_name = models.TextField(blank=True)
    # Such as a bot, a room, the fields edited or a number of refunds, but never a player's name.
    detail = models.TextField(blank=True)

    objects = Actions.as_manager()

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log")
        base_manager_name = "objects"
        default_permissions = ["view"]
        indexes = [models.Index(fields=["kind", "-id"], name="actions_by_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()

    def save(self, **kwargs: Any) -> None:
        if self.pk is not None:
            raise Indelible
        super().save(**kwargs)

    @property
    def is_for_good(self) -> bool:
        return self.until == FOR_GOOD

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Indelible
