"""Matches in the admin."""

from datetime import datetime
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.admin.acts import Act, ActionsAdmin
from games.admin.forms import VoidForm
from games.admin.links import link
from games.admin.lists import IndexedListAdmin
from games.admin.match_filters import POOLS, Dealt, Game, State
from games.admin.readonly import ReadOnly
from games.models import Action, Match
from games.moderation import rights
from games.moderation.voiding import void_match


@admin.register(Match)
class MatchAdmin(ReadOnly, ActionsAdmin[Match], IndexedListAdmin[Match]):
    acts: tuple[Act, ...] = (
        Act(
            name="void",
            logged_as=Action.Kind.VOID,
            label=pgettext_lazy("action", "Void"),
            explanation=_("A match in play stops at once. A finished one has its rating changes taken back."),
            done=_("The match is void."),
            perform=void_match,
            is_allowed=rights.may_void,
            applies_to=lambda match: match.status != Match.Status.VOID,
            form=VoidForm,
        ),
    )
    list_display: tuple[str, ...] = ("dealt", "names", "game", "state", "replay_link")
    list_filter: ClassVar[tuple[Any, ...]] = (("status", State), Game, ("created_at", Dealt))
    lookups = ("status__exact", "game", "created_at__gte", "created_at__lt")
    search_fields = ("id",)
    search_help_text = _("A player's whole name, a match's id or a table's code.")
    fieldsets = ((None, {"fields": ()}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.with_players()

    def search(self, request: HttpRequest, rows: QuerySet[Match], term: str) -> QuerySet[Match]:
        pool = POOLS.get(request.GET.get("game", ""))
        if user := User.objects.find(term):
            seats = Q(players__user=user) & (Q() if pool is None else Q(players__pool=pool))
            return rows.filter(seats).order_by("-players__created_at", "-players__match_id")
        return rows.filter(Q(id=term) | Q(table_code=term.upper()), Q() if pool is None else Q(pool=pool))

    def describe(self, record: Match) -> str:
        facts = [
            self.game(record),
            self.state(record),
            date_format(record.created_at, "DATETIME_FORMAT"),
            record.pk,
        ]
        return format_html("{} ({})", self.names(record), " · ".join(map(str, facts)))

    def details(self, request: HttpRequest, record: Match) -> dict[str, Any]:
        return {
            "cases": record.cases.select_related("user").order_by("-id"),
            "entries": record.actions.select_related("by").order_by("-id"),
        }

    @admin.display(description=_("Dealt"))
    def dealt(self, match: Match) -> datetime:
        return match.created_at

    @admin.display(description=_("Kind"))
    def game(self, match: Match) -> str:
        return match.get_pool_display() or match.get_kind_display()

    @admin.display(description=_("State"))
    def state(self, match: Match) -> str:
        return match.get_status_display()

    @admin.display(description=_("players"))
    def names(self, match: Match) -> str:
        names = [seat.labelled_name for seat in match.seated]
        return format_html_join(", ", "<bdi>{}</bdi>", zip(names))

    @admin.display(description=_("replay"))
    def replay_link(self, match: Match) -> str:
        return "" if match.status == Match.Status.OPEN else link(match.get_absolute_url(), _("Replay"))
