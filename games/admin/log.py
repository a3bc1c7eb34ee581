"""The log in the admin."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.links import admin_url, link, user_link
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly
from games.models import Action, Case, Match


@admin.register(Action)
class LogAdmin(ReadOnly, IndexedListAdmin[Action]):
    list_display = fields = ("at", "moderator", "kind", "player", "subject", "particulars")
    list_display_links = None
    list_filter = ("kind",)
    lookups = ("kind__exact",)
    ordering = ("-id",)
    search_fields = ("user__name_key",)
    search_help_text = _("The whole name of a player or a moderator.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        return super().get_queryset(request).select_related("by", "user")

    def search(self, request: HttpRequest, rows: QuerySet[Action], term: str) -> QuerySet[Action]:
        user = User.objects.find(term)
        return rows.filter(Q(user=user) | Q(by=user)) if user else rows.none()

    @admin.display(description=_("by"))
    def moderator(self, entry: Action) -> str:
        return user_link(entry.by, entry.by_id)

    @admin.display(description=_("player"))
    def player(self, entry: Action) -> str:
        return user_link(entry.user, entry.user_id)

    @admin.display(description=_("about"))
    def subject(self, entry: Action) -> str:
        # A player's cases are deleted with them.
        if entry.case_id and entry.user:
            return link(admin_url(Case, "change", entry.case_id), f"{_('Case')} {entry.case_id}")
        return link(admin_url(Match, "change", entry.match_id), _("Match")) if entry.match_id else ""

    @admin.display(description=_("details"))
    def particulars(self, entry: Action) -> str:
        return render_to_string("admin/parts/particulars.html", {"entry": entry})
