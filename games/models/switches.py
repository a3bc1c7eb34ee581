"""What an operator can switch off."""

from django.db import models


class Maintenance(models.Model):
    """While there is a row, no new game starts."""

    notice = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.notice


class Bot(models.Model):
    """A bot with no row is on."""

    key = models.CharField(primary_key=True, max_length=20)
    is_on = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.key.title()
