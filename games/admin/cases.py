"""Cheat flags and players' reports in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.acts import Act, ActionsAdmin
from games.admin.forms import UpholdForm
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly
from games.models import Action, Case, Match
from games.moderation import cases, rights
from games.moderation.evidence import evidence_for

OTHER_CASES = 5


@admin.register(Case)
class CaseAdmin(ReadOnly, ActionsAdmin[Case], IndexedListAdmin[Case]):
    acts = (
        Act(
            name="uphold",
            logged_as=Action.Kind.UPHOLD,
            label=_("Uphold"),
            explanation=_("The case is closed as true."),
            done=_("The case is upheld."),
            perform=cases.uphold_case,
            is_allowed=rights.may_decide,
            applies_to=lambda case: case.status == Case.Status.OPEN,
            form=UpholdForm,
        ),
        Act(
            name="dismiss",
            logged_as=Action.Kind.DISMISS,
            label=_("Dismiss"),
            explanation=_("The case is closed, and nothing happens to the player."),
            done=_("The case is dismissed."),
            perform=cases.dismiss_case,
            is_allowed=rights.may_decide,
            applies_to=lambda case: case.status == Case.Status.OPEN,
        ),
        Act(
            name="void",
            label=_("Void these games"),
            explanation=_(
                "Every rating that the listed games moved is put back. Their players see the reason."
            ),
            done=_("The games are void."),
            perform=cases.void_games,
            is_allowed=rights.may_decide,
            applies_to=lambda case: case.status == Case.Status.UPHELD and cases.standing_games(case).exists(),
        ),
        Act(
            name="refund",
            logged_as=Action.Kind.REFUND,
            label=_("Refund their opponents"),
            explanation=_("Everyone who lost rating by finishing behind this player gets it back."),
            done=_("The opponents are refunded."),
            perform=cases.refund_case,
            is_allowed=rights.may_decide,
            applies_to=lambda case: case.status == Case.Status.UPHELD and case.refunds is None,
        ),
    )
    list_display = ("user", "cause", "complaint", "status", "created_at")
    list_filter = ("status", "cause")
    lookups = ("status__exact", "cause__exact")
    ordering = ("-id",)
    search_fields = ("user__name_key",)
    search_help_text = _("A player's whole name.")
    fieldsets = ((None, {"fields": ()}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return super().get_queryset(request).select_related("user", "reporter")

    def search(self, request: HttpRequest, rows: QuerySet[Case], term: str) -> QuerySet[Case]:
        return rows.filter(user__in=User.objects.named(term))

    def details(self, request: HttpRequest, record: Case) -> dict[str, Any]:
        return {
            "evidence": evidence_for(record),
            "games": Match.objects.filter(pk__in=record.games or ())
            .order_by("-created_at")
            .defer("deal")
            .prefetch_related("players__user"),
            "cases": record.user.cases.exclude(pk=record.pk).order_by("-id")[:OTHER_CASES],
            "entries": record.actions.select_related("by").order_by("-id"),
        }
