"""Users in the admin."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.guests import signed_in
from accounts.models import User
from games.admin.acts import ActionsAdmin
from games.admin.lists import IndexedListAdmin
from games.admin.superusers import EditedBySuperusers
from games.admin.user_acts import ACTS
from games.ladder.entries import skill_of
from games.models import Action, Conduct

RECENT = 5


class Standing(admin.SimpleListFilter):
    title = _("standing")
    parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("members", _("Members")),
            ("guests", _("Guests")),
            ("programs", _("Programs")),
            ("banned", _("Banned")),
            ("staff", _("Staff")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        conditions = {
            "members": Q(is_guest=False, owner=None),
            "programs": Q(owner__isnull=False),
            "guests": Q(is_guest=True),
            "banned": Q(banned_until__gt=timezone.now()),
            "staff": Q(is_staff=True),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


@admin.register(User)
class UserAdmin(EditedBySuperusers[User], ActionsAdmin[User], IndexedListAdmin[User], auth.UserAdmin[User]):
    acts = ACTS
    edits_are = Action.Kind.EDIT_USER
    list_display = ("username", "standing", "date_joined", "last_seen")
    list_filter = (Standing,)
    lookups = ("standing",)
    ordering = ("-id",)
    search_fields = ("name_key",)
    search_help_text = _("The start of a name. Superusers can also give a whole e-mail address.")
    fieldsets = (
        (_("Access"), {"fields": ("password", "email", "is_active", "is_staff", "groups", "is_superuser")}),
    )

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if not self.has_change_permission(request):
            return ((None, {"fields": ()}),)
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """A superuser cannot lock themselves out, so there is always one. A guest has to sign up first."""
        if obj and (obj.is_guest or obj.is_program):
            return ("email", "is_staff", "groups", "is_superuser")
        return ("is_active", "is_staff", "is_superuser") if obj == request.user else ()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # Django's page for it would list every row of theirs; there is an act instead

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # allauth keeps addresses of its own, and would still send a reset to the old one.
            EmailAddress.objects.filter(user=obj).delete()

    def search(self, request: HttpRequest, rows: QuerySet[User], term: str) -> QuerySet[User]:
        if "@" in term and signed_in(request).is_superuser:
            return rows.filter(email__iexact=term)
        return rows.filter(name_key__startswith=names.key(term))

    def details(self, request: HttpRequest, record: User) -> dict[str, Any]:
        seats = record.seats.select_related("match").defer("match__deal")
        return {
            "standing": self.standing(record),
            "ratings": [(rating, skill_of(rating).shown) for rating in record.ratings.order_by("pool")],
            "conduct": Conduct.objects.filter(user=record).first() or Conduct(),
            "seats": seats.order_by("-created_at", "-match_id")[:RECENT],
            "cases": record.cases.order_by("-id")[:RECENT],
            "entries": record.actions.select_related("by").order_by("-id")[:RECENT],
        }

    @admin.display(description=_("standing"))
    def standing(self, user: User) -> str:
        marks = [
            (user.is_guest, _("guest")),
            (user.is_program, _("program")),
            (user.is_superuser, _("superuser")),
            (user.is_staff and not user.is_superuser, _("staff")),
            (user.is_banned, _("banned")),
            (not user.is_active, _("deactivated")),
        ]
        return ", ".join(str(word) for holds, word in marks if holds) or str(_("member"))
