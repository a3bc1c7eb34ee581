"""Groups in the admin."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group
from django.http import HttpRequest

from games.admin.superusers import EditedBySuperusers
from games.models import Action
from games.moderation import group

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(EditedBySuperusers[Group], auth.GroupAdmin):
    """Moderators is read-only, since each migration gives it its rights afresh."""

    actions = None
    edits_are = Action.Kind.EDIT_GROUP

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The list offers no filter, and Django would pass any to the database, a broken regex included."""
        return False

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        """Offers only the permissions that the Moderators group has."""
        return super().formfield_for_manytomany(db_field, request, queryset=group.rights(), **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_change_permission(request) and not _is_moderators(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_delete_permission(request) and not _is_moderators(obj)


def _is_moderators(record: Group | None) -> bool:
    return record is not None and record.name == group.NAME
