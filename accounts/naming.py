"""Decides whether a player may take a name."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import NAME_TAKEN, User


def free_name(name: str, *, asker: User | None) -> str:
    """The name as it would be stored, or a ValidationError that says why not. An asker may keep their own."""
    names.validate_spelling(name)
    if names.poses(name, settings.RESERVED_NAMES):
        raise ValidationError(_("That name could be mistaken for a bot or for staff."), code="reserved")
    if User.objects.named(name).first() not in (None, asker):
        raise ValidationError(NAME_TAKEN, code="taken")
    return names.tidy(name)
