"""Users in the Django admin."""

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.entrance import admin_login
from accounts.models import User

admin.site.login = admin_login  # type: ignore[assignment]


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
    list_display = ("username", "email", "is_guest", "is_staff", "is_active", "date_joined", "last_login")
    list_filter = ("is_guest", "is_staff", "is_active", "groups")
    search_fields = ("name_key", "email")
    ordering = ("-date_joined",)
    readonly_fields = ("is_guest", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", *readonly_fields)}),
        (
            _("Permissions"),
            {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")},
        ),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        # SQLite ignores case only in ASCII.
        return super().get_search_results(request, queryset, names.key(search_term))
