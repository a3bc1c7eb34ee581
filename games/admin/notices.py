"""What players have been told, in the admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, User
from accounts.notices import worded
from games.admin.links import user_link
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly


@admin.register(Notice)
class NoticeAdmin(ReadOnly, IndexedListAdmin[Notice]):
    list_display = fields = ("created_at", "player", "text", "read_at")
    list_display_links = None
    ordering = ("-id",)
    search_fields = ("user__name_key",)
    search_help_text = _("A player's whole name.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return super().get_queryset(request).select_related("user")

    def search(self, request: HttpRequest, rows: QuerySet[Notice], term: str) -> QuerySet[Notice]:
        return rows.filter(user__in=User.objects.named(term))

    @admin.display(description=_("player"))
    def player(self, notice: Notice) -> str:
        return user_link(notice.user, notice.user_id)

    @admin.display(description=_("notice"))
    def text(self, notice: Notice) -> str:
        return worded(notice).text
