"""Deletes an account, leaving its name nowhere."""

from typing import Any

from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import erasing


def is_last_superuser(user: User) -> bool:
    """Without one, only a shell could get anybody into the admin again."""
    others = User.objects.filter(is_staff=True, is_superuser=True, is_active=True).exclude(pk=user.pk)
    return user.is_superuser and not others.exists()


def delete_account(user: User) -> None:
    erasing.send(User, user=user)
    user.delete()


def erase_from_history(instance: User, **_: Any) -> None:
    """The admin's history calls each user by the name that they had."""
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(instance.pk)).update(object_repr=f"#{instance.pk}")


def keep_name_out_of_session(request: HttpRequest, **_: Any) -> None:
    """allauth notes who signed in, and a session on another device outlives the account."""
    for record in request.session.get(AUTHENTICATION_METHODS_SESSION_KEY, ()):
        record.pop("username", None)
        record.pop("email", None)
    request.session.modified = True
