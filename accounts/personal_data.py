"""All that the site keeps about one user: downloading it, and deleting it."""

from typing import Any

from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.utils import timezone

from accounts import addresses
from accounts.models import User
from accounts.signals import erasing, exporting

FORMAT = 1
_FIELDS = (
    "id", "username", "email", "is_guest", "is_staff", "is_superuser", "date_joined", "last_login",
    "last_seen", "banned_until", "ban_reason", "language", "preferences",
)  # fmt: skip


def everything_about(user: User) -> dict[str, Any]:
    """Ready for JSON. It holds no secret: no password's hash, second factor's key or reset link."""
    sections = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": {field: getattr(user, field) for field in _FIELDS},
        "groups": list(user.groups.values_list("name", flat=True)),
        "email_addresses": _addresses_of(user),
        "mail": list(user.mail.values("address", "subject", "status", "attempts", "created_at")),
        "second_factors": list(
            Authenticator.objects.filter(user=user).values("type", "created_at", "last_used_at")
        ),
    }
    answers: list[tuple[Any, Any]] = exporting.send(User, user=user)
    for _receiver, part in answers:
        sections |= part
    return sections


def _addresses_of(user: User) -> list[dict[str, Any]]:
    states = dict.fromkeys(addresses.confirmed(user), True)
    if claim := addresses.claim_of(user):
        states[claim.email] = False
    return [{"email": each, "verified": states[each], "primary": each == user.email} for each in states]


def is_last_superuser(user: User) -> bool:
    """Whether this is the only active superuser, without whom nobody could manage the site."""
    others = User.objects.filter(is_staff=True, is_superuser=True, is_active=True).exclude(pk=user.pk)
    return user.is_superuser and not others.exists()


def delete_account(user: User) -> None:
    for program in user.programs.all():
        delete_account(program)
    erasing.send(User, user=user)
    user.delete()


def erase_from_history(instance: User, **_: Any) -> None:
    """Replaces a deleted user's name with their id in Django's admin history."""
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(instance.pk)).update(object_repr=f"#{instance.pk}")


def keep_name_out_of_session(request: HttpRequest, **_: Any) -> None:
    """Removes the name and address that allauth stores in the session, which can outlive the account."""
    for record in request.session.get(AUTHENTICATION_METHODS_SESSION_KEY, ()):
        record.pop("username", None)
        record.pop("email", None)
    request.session.modified = True
