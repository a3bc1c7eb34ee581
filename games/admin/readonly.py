"""An admin mixin that forbids adding, changing and deleting."""

from typing import Any

from django.http import HttpRequest


class ReadOnly:
    preserve_filters = False  # They serve only the return to the list after a save.

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
