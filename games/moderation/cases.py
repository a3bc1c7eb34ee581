"""The life of a case: reported, then dismissed or upheld, and perhaps made good."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import User
from games.ladder.ledger import refund_opponents
from games.models import Action, Case, Match
from games.moderation import rights
from games.moderation.sanctions import ban_user
from games.moderation.voiding import void_match


def _outcome(data: notices.Data) -> str:
    if data["upheld"]:
        return _("A moderator looked at your report and agreed with it. Thank you.")
    return _("A moderator looked at your report and found no reason to act.")


def _link(data: notices.Data) -> str:
    return reverse("match", args=[data["match"]]) if data["match"] else ""


REPORT_DECIDED = notices.register(notices.Kind("report_decided", _outcome, _link))


def reportable(match: Match, by: User) -> list[User]:
    """The people whom this user may report for this match: their opponents, if they played in it."""
    people = [seat.user for seat in match.players.select_related("user").order_by("seat") if seat.user]
    return [user for user in people if user != by] if by in people and not by.is_banned else []


def file_report(match: Match, by: User, user: User, complaint: str, comment: str) -> bool:
    """Whether it is new: a player reports each opponent once for each match."""
    rights.require(user in reportable(match, by))
    report = {"cause": Case.Cause.REPORT, "complaint": complaint, "comment": comment}
    return Case.objects.get_or_create(match=match, user=user, reporter=by, defaults=report)[1]


@transaction.atomic
def dismiss_case(case: Case, by: User, reason: str) -> None:
    _close(case, by, Case.Status.DISMISSED)
    _log(Action.Kind.DISMISS, case, by, reason)


@transaction.atomic
def uphold_case(
    case: Case, by: User, reason: str, until: datetime | None = None, refund: bool = False
) -> None:
    """With `until`, it bans the player too, unless they already serve a longer ban."""
    _close(case, by, Case.Status.UPHELD)
    _log(Action.Kind.UPHOLD, case, by, reason)
    served_until = case.user.banned_until
    if until and (served_until is None or served_until < until):
        ban_user(case.user, by, reason, until, case)
    if refund:
        refund_case(case, by, reason)


@transaction.atomic
def refund_case(case: Case, by: User, reason: str) -> None:
    """Give the player's opponents back what they lost. The ledger passes over what another case returned."""
    rights.require(rights.may_decide(by, case))
    row = Case.objects.filter(pk=case.pk, status=Case.Status.UPHELD)
    if not row.filter(refunds=None).update(refunds=0):
        raise ValidationError(_("Only an upheld case can be refunded, and only once."))
    refunds = refund_opponents(case.user_id)
    row.update(refunds=refunds)
    _log(Action.Kind.REFUND, case, by, reason, detail=str(refunds))


def standing_games(case: Case) -> QuerySet[Match]:
    """The matches listed in a case of boosting or of losing on purpose that have not been voided."""
    return Match.objects.filter(pk__in=case.games or (), status=Match.Status.FINISHED).defer("deal")


def void_games(case: Case, by: User, reason: str) -> None:
    """It passes over a game that the moderator has a stake in."""
    rights.require(rights.may_decide(by, case))
    games = list(standing_games(case).order_by("-created_at"))
    if not (allowed := rights.voidable(by, games)):
        raise ValidationError(_("There is no game here that you can void."))
    for match in games:
        if match.pk in allowed:
            void_match(match, by, reason)


def _close(case: Case, by: User, status: Case.Status) -> None:
    rights.require(rights.may_decide(by, case))
    if not Case.objects.filter(pk=case.pk, status=Case.Status.OPEN).update(status=status):
        raise ValidationError(_("That case has already been decided."))
    if case.reporter_id:
        notices.notify(
            case.reporter_id, REPORT_DECIDED, match=case.match_id, upheld=status == Case.Status.UPHELD
        )


def _log(kind: Action.Kind, case: Case, by: User, reason: str, detail: str = "") -> None:
    Action.objects.create(
        kind=kind,
        by=by,
        user_id=case.user_id,
        match_id=case.match_id,
        case=case,
        reason=reason,
        detail=detail,
    )
