"""Tournaments in the admin, where a moderator can rename or close one, and the recurring arenas."""

from typing import Any, Final

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, notices
from accounts.guests import signed_in
from accounts.models import User
from games.admin.acts import Act, ActionsAdmin
from games.admin.forms import RenameForm
from games.admin.links import user_link
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly
from games.models import Action, Case
from games.moderation import rights
from tournaments import lifecycle, organiser, schedules
from tournaments.forms import ScheduleForm
from tournaments.models import NAME_LENGTH, Schedule, Tournament

Kind = Action.Kind


def _news(data: notices.Data) -> str:
    name = {"name": names.isolated(data["name"])}
    if data["is_closed"]:
        return gettext("A moderator closed your tournament %(name)s.") % name
    return gettext("A moderator renamed a tournament of yours to %(name)s.") % name


MODERATED: Final = notices.register(notices.Kind("tournament_moderated", _news))


def may_moderate(by: User, tournament: Tournament) -> bool:
    outranks = tournament.organiser is None or rights.outranks(by, tournament.organiser)
    return by.has_perm("tournaments.moderate_tournament") and outranks


def _log(tournament: Tournament, kind: str, by: User, reason: str, **old_and_new: str) -> None:
    user_id = tournament.organiser_id
    Action.objects.create(
        kind=kind, by=by, user_id=user_id, reason=reason, detail=tournament.pk, **old_and_new
    )
    if user_id:
        notices.notify(user_id, MODERATED, name=tournament.name, is_closed=tournament.is_closed)


def rename_tournament(tournament: Tournament, by: User, reason: str, name: str) -> None:
    """Safe to repeat."""
    rights.require(may_moderate(by, tournament))
    with lifecycle.changing(tournament.pk) as locked:
        old, locked.name = locked.name, organiser.valid_name(name)
        if old != locked.name:
            _log(locked, Kind.RENAME_TOURNAMENT, by, reason, old_name=old, new_name=locked.name)


def close_tournament(tournament: Tournament, by: User, reason: str) -> None:
    """Safe to repeat."""
    rights.require(may_moderate(by, tournament))
    with lifecycle.changing(tournament.pk) as locked:
        if not locked.is_closed:
            lifecycle.finish(locked, timezone.now())
            locked.is_closed = True
            _log(locked, Kind.CLOSE_TOURNAMENT, by, reason)


class LongRenameForm(RenameForm):
    name = forms.CharField(label=_("New name"), max_length=NAME_LENGTH)


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, ActionsAdmin[Tournament], IndexedListAdmin[Tournament]):
    acts = (
        Act(
            name="rename",
            label=_("Rename"),
            explanation=_("Its link stays the same, and its organiser is told."),
            done=_("The tournament is renamed."),
            perform=rename_tournament,
            is_allowed=may_moderate,
            form=LongRenameForm,
        ),
        Act(
            name="close",
            label=_("Close the tournament"),
            explanation=_("It ends at once, and its pages go. Its games keep their replays."),
            done=_("The tournament is closed."),
            perform=close_tournament,
            is_allowed=may_moderate,
            applies_to=lambda tournament: not tournament.is_closed,
        ),
    )
    list_display = ("name", "run_by", "format", "status", "is_public", "created_at")
    list_filter = ("status",)
    lookups = ("status__exact",)
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = _("The start of a tournament's name, its code, or its organiser's whole name.")
    fieldsets = ((None, {"fields": ()}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).select_related("organiser")

    def search(self, request: HttpRequest, rows: QuerySet[Tournament], term: str) -> QuerySet[Tournament]:
        return rows.filter(
            Q(name__istartswith=term) | Q(code=term.upper()) | Q(organiser__in=User.objects.named(term))
        )

    def details(self, request: HttpRequest, record: Tournament) -> dict[str, Any]:
        logged = Action.objects.filter(
            kind__in=(Kind.RENAME_TOURNAMENT, Kind.CLOSE_TOURNAMENT), detail=record.pk
        )
        return {
            "entries": logged.select_related("by"),
            "entrants": record.entrants.select_related("user").order_by("id"),
            "cases": Case.objects.filter(user=record.organiser_id or 0, tournament=record.pk),
        }

    @admin.display(description=_("Organiser"))
    def run_by(self, tournament: Tournament) -> str:
        return user_link(tournament.organiser, tournament.organiser_id) if tournament.organiser_id else ""


@admin.register(Schedule)
class ScheduleAdmin(IndexedListAdmin[Schedule]):
    form = ScheduleForm
    list_display = ("name", "time", "zone", "minutes", "is_active")
    ordering = ("-id",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        twin = {name: getattr(obj, name) for name in ("name", "time", "zone", "weekdays")}
        # A second click on Save finds what the first has added.
        obj.pk = obj.pk or Schedule.objects.filter(**twin).values_list("pk", flat=True).first()
        obj.save()
        Action.objects.create(kind=Kind.SCHEDULE, by=signed_in(request), detail=obj.name)
        schedules.follow_edit(obj, timezone.now())
