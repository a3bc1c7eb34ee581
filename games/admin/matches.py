"""Matches in the admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.readonly import ReadOnly
from games.models import Match, MatchPlayer


class PlayerInline(ReadOnly, admin.TabularInline[MatchPlayer, Match]):
    model = MatchPlayer
    fields = [
        "place", "seat", "user", "bot", "left", "slaps_won", "false_slaps", "median_ms", "rating_before",
        "rating_after",
    ]  # fmt: skip

    def get_queryset(self, request: HttpRequest) -> QuerySet[MatchPlayer]:
        return super().get_queryset(request).select_related("user")


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "names", "kind", "status", "cards_laid", "created_at"]
    list_filter = ["status", "kind", "pool"]
    search_fields = ["=id", "=table_code", "players__user__username"]
    ordering = ["-created_at"]
    inlines = [PlayerInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.with_players()

    @admin.display(description="players")
    def names(self, match: Match) -> str:
        return ", ".join(f"{player} (bot)" if player.bot else player.name for player in match.players.all())
