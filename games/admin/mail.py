"""The outbox in the admin. It never shows a message's text, which holds a link that opens the account."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import mail
from accounts.models import Mail, User
from games.admin.links import user_link
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly


@admin.register(Mail)
class MailAdmin(ReadOnly, IndexedListAdmin[Mail]):
    list_display = fields = ("created_at", "player", "address", "subject", "status", "attempts", "error")
    list_display_links = None
    list_filter = ("status",)
    lookups = ("status__exact",)
    ordering = ("-id",)
    search_fields = ("user__name_key",)
    search_help_text = _("The whole name of a player or a moderator.")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not mail.has_server():
            note = _("No mail server is set, so each letter is only printed on the server's console.")
            extra_context = {"subtitle": note, **(extra_context or {})}
        return super().changelist_view(request, extra_context)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        return super().get_queryset(request).select_related("user").defer("body")

    def search(self, request: HttpRequest, rows: QuerySet[Mail], term: str) -> QuerySet[Mail]:
        return rows.filter(user__in=User.objects.named(term))

    @admin.display(description=_("player"))
    def player(self, letter: Mail) -> str:
        return user_link(letter.user, letter.user_id)
