"""Runs in the admin, where a moderator can take one off the boards."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.acts import Act, ActionsAdmin
from games.admin.forms import VoidForm
from games.admin.links import user_link
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly
from games.models import Action, Case
from games.moderation import rights
from solo import boards
from solo.models import Performance, Run
from solo.results import score_words


def may_void(by: User, run: Run) -> bool:
    return by.has_perm("solo.void_run") and rights.outranks(by, run.user)


@transaction.atomic
def void_run(run: Run, by: User, reason: str) -> None:
    """Its page stays, and shows the reason. Safe to repeat."""
    rights.require(may_void(by, run))
    if Run.objects.filter(pk=run.pk, void_reason="").update(is_scored=False, void_reason=reason):
        Performance.objects.filter(run=run).delete()
        boards.enter_anew(run.user)
        Action.objects.create(kind=Action.Kind.VOID_RUN, by=by, user=run.user, reason=reason, detail=run.pk)


@admin.register(Run)
class RunAdmin(ReadOnly, ActionsAdmin[Run], IndexedListAdmin[Run]):
    acts = (
        Act(
            name="void",
            label=_("Take off the boards"),
            explanation=_("The run no longer counts for a board or a personal best."),
            done=_("The run is off the boards."),
            perform=void_run,
            is_allowed=may_void,
            applies_to=lambda run: run.ended_at is not None and not run.void_reason,
            form=VoidForm,
        ),
    )
    list_display = ("started_at", "player", "mode", "score", "device")
    list_filter = ("mode",)
    lookups = ("mode__exact",)
    ordering = ("-started_at", "-id")
    search_fields = ("id",)
    search_help_text = _("A player's whole name, or a run's id.")
    fieldsets = ((None, {"fields": ()}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).select_related("user")

    def search(self, request: HttpRequest, rows: QuerySet[Run], term: str) -> QuerySet[Run]:
        user = User.objects.find(term)
        return rows.filter(user=user) if user else rows.filter(id=term)

    def describe(self, record: Run) -> str:
        return f"{record.user}: {record.get_mode_display()}, {self.score(record)}"

    def details(self, request: HttpRequest, record: Run) -> dict[str, Any]:
        logged = Action.objects.filter(user=record.user, kind=Action.Kind.VOID_RUN, detail=record.pk)
        return {
            "score": self.score(record),
            "cases": Case.objects.filter(user=record.user, run=record.pk).select_related("user"),
            "entries": logged.select_related("by"),
        }

    @admin.display(description=_("player"))
    def player(self, run: Run) -> str:
        return user_link(run.user, run.user_id)

    @admin.display(description=_("Score"))
    def score(self, run: Run) -> str:
        return score_words(run) if run.ended_at else str(_("In play"))
