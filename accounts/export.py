"""Gathers all that the site keeps about one user."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.utils import timezone

from accounts.models import User
from accounts.signals import exporting

FORMAT = 1
_FIELDS = (
    "id", "username", "email", "is_guest", "is_staff", "is_superuser", "date_joined", "last_login",
    "last_seen", "banned_until", "ban_reason", "language", "preferences",
)  # fmt: skip


def everything_about(user: User) -> dict[str, Any]:
    """Ready for JSON. It holds no secret: neither the password's hash nor a second factor's key."""
    sections = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": {field: getattr(user, field) for field in _FIELDS},
        "groups": list(user.groups.values_list("name", flat=True)),
        "email_addresses": list(
            EmailAddress.objects.filter(user=user).values("email", "verified", "primary")
        ),
        "second_factors": list(
            Authenticator.objects.filter(user=user).values("type", "created_at", "last_used_at")
        ),
    }
    answers: list[tuple[Any, Any]] = exporting.send(User, user=user)
    for _receiver, part in answers:
        sections |= part
    return sections
