"""The Moderators group."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet

NAME = "Moderators"
RIGHTS = {
    "accounts": ["view_user", "ban_user", "rename_user"],
    "games": [
        "view_case", "decide_case", "view_match", "view_livetable", "void_match", "change_bot",
        "change_maintenance", "view_action",
    ],
}  # fmt: skip


def rights() -> QuerySet[Permission]:
    wanted = Q()
    for app, codenames in RIGHTS.items():
        wanted |= Q(content_type__app_label=app, codename__in=codenames)
    return Permission.objects.filter(wanted)


def make_moderators(using: str, **_: Any) -> None:
    """After each migration, so that the group always has exactly these rights."""
    for app in RIGHTS:
        # Django's own receiver, which makes them, may not have run yet.
        create_permissions(apps.get_app_config(app), verbosity=0, using=using)
    Group.objects.using(using).get_or_create(name=NAME)[0].permissions.set(rights().using(using))
