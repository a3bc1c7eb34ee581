"""Keeps a list quick however large its table is."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)

PAGES_AHEAD = 4


class CappedPaginator(Paginator[Any]):
    """A paginator that counts only a few pages past the one asked for, so it never scans a large table."""

    def __init__(self, rows: QuerySet[Any], per_page: int, asked: int) -> None:
        super().__init__(rows, per_page)
        self.rows, self._skipped = rows, (asked - 1) * per_page
        self.limit = self._skipped + PAGES_AHEAD * per_page

    @cached_property
    def _ahead(self) -> list[Any]:
        """Skipping is done on the keys alone, so only the page's own rows are joined and read."""
        return list(self._keys[self._skipped : self.limit])

    @cached_property
    def count(self) -> int:
        if self._ahead or not self._skipped:
            return self._skipped + len(self._ahead)
        return self._keys[: self._skipped].count()

    def page(self, number: int | str) -> Page[Any]:
        number = self.validate_number(number)
        first = (number - 1) * self.per_page
        keys = self._ahead if first == self._skipped else self._keys[first:]
        rows: Any = self.rows.filter(pk__in=list(keys[: self.per_page]))
        return Page(rows, number, self)

    @property
    def _keys(self) -> QuerySet[Any, Any]:
        return self.rows.prefetch_related(None).values_list("pk", flat=True)

    @property
    def has_more(self) -> bool:
        return self.count == self.limit


class IndexedListAdmin(admin.ModelAdmin[M]):
    """A list with one order, which an index serves, and no filter but those that it offers."""

    actions = None
    list_per_page = 20
    list_max_show_all = 0
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    view_on_site = False
    lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the listed filters.

        Django allows any column, so a moderator could work out a deal or an e-mail address by filtering.
        """
        return lookup in self.lookups

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[M], per_page: int, *args: Any, **kwargs: Any
    ) -> CappedPaginator:
        asked = request.GET.get(PAGE_VAR, "")
        page = int(asked) if asked.isdecimal() and len(asked) < 6 else 1
        return CappedPaginator(queryset, per_page, max(page, 1))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        term = search_term.strip()
        return self.search(request, queryset, term) if term else queryset, False

    def search(self, request: HttpRequest, rows: QuerySet[M], term: str) -> QuerySet[M]:
        return rows
