"""The matches in play."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from accounts.guests import signed_in
from games.admin.links import admin_url, link
from games.admin.match_filters import Game
from games.admin.matches import MatchAdmin
from games.live import facade
from games.models import LiveTable, Match
from games.moderation import rights
from games.outages import OUTAGES


@admin.register(LiveTable)
class LiveTableAdmin(MatchAdmin):
    """Its links lead to the match's own pages, which are still there when the game has ended."""

    acts = ()
    list_display = ("code", "names", "game", "dealt", "cards", "watch", "void")
    list_display_links = None
    list_filter = (Game,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).filter(status=Match.Status.OPEN)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listed = super().get_changelist_instance(request)
        matches: list[Any] = list(listed.result_list)
        try:
            tables = facade.load_tables([match.table_code for match in matches])
        except OUTAGES:
            messages.error(request, _("The live tables do not answer. Try again when they do."))
            tables = [None] * len(matches)
        by = signed_in(request)
        # The form for voiding is one of the match's own pages.
        voidable = rights.voidable(by, matches) if by.has_perm("games.view_match") else set()
        for match, table in zip(matches, tables, strict=True):
            live = table.match if table else None
            match.counts = list(map(len, live.game.hands)) if live and live.id == match.pk else []
            match.may_be_voided = match.pk in voidable
        return listed

    @admin.display(description=_("table"))
    def code(self, match: Match) -> str:
        return link(admin_url(Match, "change", match.pk), match.table_code)

    @admin.display(description=_("cards held"))
    def cards(self, match: Any) -> str:
        return " : ".join(map(str, match.counts))

    @admin.display(description=_("watch"))
    def watch(self, match: Match) -> str:
        return link(reverse("table", args=[match.table_code]), _("Watch"))

    @admin.display(description=pgettext_lazy("action", "Void"))
    def void(self, match: Any) -> str:
        if not match.may_be_voided:
            return ""
        return link(admin_url(Match, "void", match.pk), pgettext("action", "Void"))
