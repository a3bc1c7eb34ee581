"""Tells a user about what happened while they were away.

A notice is stored as a kind and its data, and put into words when it is shown, in the reader's language.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final, NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.db import Error
from django.db.models import Count, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.database import select
from accounts.guests import signed_in
from accounts.models import Notice, User
from accounts.names import isolated
from accounts.signals import exporting, notices_changed

KEPT: Final = 50  # for each user

Data = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    """Its name is stored, so it never changes. Data names no other player, who may be renamed or deleted."""

    name: str
    text: Callable[[Data], str]
    link: Callable[[Data], str] = lambda data: ""


class Worded(NamedTuple):
    id: int
    text: str
    link: str
    at: datetime
    is_read: bool


_kinds: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    _kinds[kind.name] = kind
    return kind


def notify(user_id: int, kind: Kind, **data: Any) -> None:
    """Call it in the transaction that makes the news true, so that it is told exactly once."""
    Notice.objects.create(user_id=user_id, kind=kind.name, data=data)
    own = Notice.objects.filter(user_id=user_id)
    own.filter(pk__in=list(own.order_by("-id").values_list("pk", flat=True)[KEPT:])).delete()
    notices_changed.send(Notice, user_id=user_id)


def worded(notice: Notice) -> Worded:
    kind = _kinds.get(notice.kind) or Kind(notice.kind, lambda data: notice.kind)
    return Worded(
        notice.pk, kind.text(notice.data), kind.link(notice.data), notice.created_at, bool(notice.read_at)
    )


def _known() -> QuerySet[Notice]:
    """The notices whose kind this release can put into words. A newer release's are left out."""
    return Notice.objects.filter(kind__in=list(_kinds))


def latest(user: User) -> list[Worded]:
    """Newest first."""
    return [worded(notice) for notice in _known().filter(user=user).order_by("-id")]


def count_unread(user_ids: Collection[int]) -> dict[int, int]:
    return dict(_known().filter(user__in=user_ids, read_at=None).values_list("user").annotate(Count("pk")))


def for_page(request: HttpRequest) -> dict[str, object]:
    """A context processor. Only a signed-in user's page that shows the bell pays for the query."""

    def count() -> int:
        try:
            if not isinstance(user := getattr(request, "user", None), User):
                return 0
            unread = "SELECT kind FROM accounts_notice WHERE user_id = %s AND read_at IS NULL"
            return sum(kind in _kinds for (kind,) in select(unread, user.pk))
        except Error:
            return 0  # An error's page must still be shown.

    return {"count_unread": count}


@require_safe
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/notices.html", {"notices": latest(signed_in(request))})


@require_POST
@login_required
def mark_read(request: HttpRequest) -> HttpResponse:
    """Marks notices as read, up to the newest that the page showed. Any that came since stay unread."""
    number, user = request.POST.get("notice", ""), signed_in(request)
    if not (number.isdecimal() and len(number) < 19):
        raise BadRequest
    shown = _known().filter(user=user, pk__lte=int(number), read_at=None)
    if shown.exists():
        shown.update(read_at=timezone.now())
        notices_changed.send(Notice, user_id=user.pk)
    return redirect("notices")


@receiver(exporting)
def export(user: User, **kwargs: Any) -> Data:
    return {
        "notices": list(user.notices.order_by("id").values("kind", "data", "created_at", "read_at")),
        "former_names": list(user.former_names.order_by("id").values_list("username", flat=True)),
    }


def _renamed(data: Data) -> str:
    names = {which: isolated(data[which]) for which in ("old", "new")}
    told = _("A moderator changed your name from %(old)s to %(new)s.") % names
    return told if data["is_guest"] else told + " " + _("You can sign in with either.")


RENAMED: Final = register(Kind("renamed", _renamed))
