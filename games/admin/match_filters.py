"""The filters on lists of matches."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Match, Pool

POOLS = {**{pool: pool for pool in Pool.values}, Match.Kind.PRIVATE.value: ""}


class Game(admin.SimpleListFilter):
    """Filters by kind and pool together.

    Separate filters would allow pairs that no match has, and finding that out takes a full scan.
    """

    title = gettext_lazy("Kind")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Pool.choices, (Match.Kind.PRIVATE.value, Match.Kind.PRIVATE.label)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        pool = POOLS.get(self.value() or "")
        if pool is None or request.GET.get("q", "").strip():
            return queryset  # a search narrows it on an index of its own
        # The index on pools begins with the status.
        return queryset.filter(status__in=Match.Status.values, pool=pool)


class State(admin.ChoicesFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = _("State")


class Dealt(admin.DateFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = _("Dealt")
