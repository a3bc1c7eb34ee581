"""Strikes a match from the record, whether it is in play or finished."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.live import facade
from games.live.store.base import StoreDown
from games.live.tables import NoTable
from games.matches.finish import Outcome, finish_match, record_match
from games.models import Action, Match
from games.moderation import rights
from games.referee.commands import Void
from games.referee.public import Ending


def void_match(match: Match, by: User, reason: str) -> None:
    """Its players are shown the reason. Raises StoreDown if a match in play cannot be reached."""
    rights.require(rights.may_void(by, match))
    with transaction.atomic():
        # The lock makes a second moderator, and the recording of the match, wait their turn.
        row = Match.objects.select_for_update().filter(pk=match.pk)
        status = row.values_list("status", flat=True).get()
        if status == Match.Status.VOID:
            raise ValidationError(_("That match is already void."))
        Action.objects.create(kind=Action.Kind.VOID, by=by, match_id=match.pk, reason=reason)
        if status == Match.Status.FINISHED:
            finish_match(match.pk, Outcome(Ending(void="admin", reason=reason)))
            return
        if not _stop(match, reason):
            raise ValidationError(_("That match has just ended. Try again in a moment."))
    # A worker would do this too, but a broken worker is one of the reasons for voiding.
    with suppress(StoreDown):
        record_match(match.pk)


def _stop(match: Match, reason: str) -> bool:
    """Whether it was this that ended the match at its table."""
    table = facade.load_table(match.table_code)
    if not (table and table.running and table.running.id == match.pk):
        return False
    with suppress(NoTable):
        ended = facade.apply(table.code, Void(match.pk, "admin", reason)).match
        return bool(ended and ended.ending and ended.ending.void == "admin")
    return False
