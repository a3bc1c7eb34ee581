"""Rooms in the admin, where a moderator can rename or close one, and the last week's challenges."""

from typing import Any, Final

from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, notices
from accounts.models import User
from games.admin.acts import Act, ActionsAdmin
from games.admin.forms import RenameForm
from games.admin.links import user_link
from games.admin.lists import IndexedListAdmin
from games.admin.readonly import ReadOnly
from games.models import Action
from games.moderation import rights
from games.referee.commands import CloseTable
from social import rooms
from social.models import Challenge, Room


def _room_news(data: notices.Data) -> str:
    room = {"room": names.isolated(data["room"])}
    if data["is_closed"]:
        return gettext("A moderator closed your room %(room)s.") % room
    return gettext("A moderator renamed a room of yours to %(room)s. Its old link still works.") % room


MODERATED: Final = notices.register(notices.Kind("room_moderated", _room_news))


def may_moderate(by: User, room: Room) -> bool:
    return by.has_perm("social.moderate_room") and rights.outranks(by, room.owner)


def _locked(room: Room, by: User) -> Room:
    rights.require(may_moderate(by, room))
    return Room.objects.select_for_update().filter(pk=room.pk).first() or room


def _log(room: Room, kind: str, by: User, reason: str, **old_and_new: str) -> None:
    Action.objects.create(
        kind=kind, by=by, user=room.owner, reason=reason, detail=str(room.pk), **old_and_new
    )
    notices.notify(room.owner_id, MODERATED, room=room.name, is_closed=room.is_closed)


@transaction.atomic
def rename_room(room: Room, by: User, reason: str, name: str) -> None:
    """Safe to repeat."""
    room = _locked(room, by)
    if (old := room.name) != names.tidy(name):
        rooms.give_name(room, name)
        _log(room, Action.Kind.RENAME_ROOM, by, reason, old_name=old, new_name=room.name)


@transaction.atomic
def close_room(room: Room, by: User, reason: str) -> None:
    """Its name stays taken. Safe to repeat."""
    room = _locked(room, by)
    if not room.is_closed:
        room.is_closed = True
        room.save(update_fields=["is_closed"])
        _log(room, Action.Kind.CLOSE_ROOM, by, reason)
        rooms.tell_table(room, CloseTable())


@admin.register(Room)
class RoomAdmin(ReadOnly, ActionsAdmin[Room], IndexedListAdmin[Room]):
    acts = (
        Act(
            name="rename",
            label=_("Rename"),
            explanation=_("The room gets a new link too, to which its old one leads."),
            done=_("The room is renamed."),
            perform=rename_room,
            is_allowed=may_moderate,
            form=RenameForm,
        ),
        Act(
            name="close",
            label=_("Close the room"),
            explanation=_("Nobody can enter it again, and a game in play is called off."),
            done=_("The room is closed."),
            perform=close_room,
            is_allowed=may_moderate,
            applies_to=lambda room: not room.is_closed,
        ),
    )
    list_display = ("name", "kept_by", "created_at", "is_unlisted", "is_closed")
    ordering = ("-id",)
    search_fields = ("name",)
    search_help_text = _("The start of a room's name, or its owner's whole name.")
    fieldsets = ((None, {"fields": ()}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).select_related("owner")

    def search(self, request: HttpRequest, rows: QuerySet[Room], term: str) -> QuerySet[Room]:
        return rows.filter(Q(name__istartswith=term) | Q(owner__in=User.objects.named(term)))

    def details(self, request: HttpRequest, record: Room) -> dict[str, Any]:
        kinds = (Action.Kind.RENAME_ROOM, Action.Kind.CLOSE_ROOM)
        logged = Action.objects.filter(user=record.owner, kind__in=kinds, detail=str(record.pk))
        return {"entries": logged.select_related("by"), "games": rooms.games(record).count()}

    @admin.display(description=_("Owner"))
    def kept_by(self, room: Room) -> str:
        return user_link(room.owner, room.owner_id)


@admin.register(Challenge)
class ChallengeAdmin(ReadOnly, IndexedListAdmin[Challenge]):
    list_display = fields = ("created_at", "sent_by", "sent_to", "status")
    list_display_links = None
    ordering = ("-id",)
    search_fields = ("sender",)
    search_help_text = _("A player's whole name.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return super().get_queryset(request).select_related("sender", "recipient")

    def search(self, request: HttpRequest, rows: QuerySet[Challenge], term: str) -> QuerySet[Challenge]:
        user = User.objects.find(term)
        return rows.filter(Q(sender=user) | Q(recipient=user)) if user else rows.none()

    @admin.display(description=_("Sender"))
    def sent_by(self, challenge: Challenge) -> str:
        return user_link(challenge.sender, challenge.sender_id)

    @admin.display(description=_("Recipient"))
    def sent_to(self, challenge: Challenge) -> str:
        return user_link(challenge.recipient, challenge.recipient_id)
