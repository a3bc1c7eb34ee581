"""What an operator can switch off."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.match import Match


class Maintenance(models.Model):
    """While there is a row, no new game starts."""

    notice = models.CharField(max_length=300, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("maintenance")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.notice


class Bot(models.Model):
    """A bot with no row is on."""

    key = models.CharField(primary_key=True, max_length=20)
    is_on = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("bot")
        verbose_name_plural = _("bots")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.key.title()


class LiveTable(Match):
    """A match in play, which has a list of its own in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("live table")
        verbose_name_plural = _("live tables")
        default_permissions = ["view"]
        permissions = [("void_match", "Can void a match, live or finished")]
