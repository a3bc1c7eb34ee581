"""What staff can do to an account."""

from datetime import datetime

from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import names, notices
from accounts.models import NAME_TAKEN, FormerName, User
from accounts.personal_data import delete_account
from games.models import Action, Case
from games.moderation import rights
from games.moderation.locks import REPEAT_WINDOW, lock_user


@transaction.atomic
def ban_user(user: User, by: User, reason: str, until: datetime, case: Case | None = None) -> None:
    """It replaces any earlier ban. The user is shown the reason, and is shut out once it is committed."""
    rights.require(rights.may_ban(by, user))
    stored = _locked(user)
    is_same_term = stored.banned_until is not None and abs(stored.banned_until - until) < REPEAT_WINDOW
    if is_same_term and stored.ban_reason == reason and case is None:
        return
    user.banned_until, user.ban_reason = until, reason
    user.save(update_fields=["banned_until", "ban_reason"])
    Action.objects.create(
        kind=Action.Kind.BAN,
        by=by,
        user=user,
        reason=reason,
        until=until,
        case=case,
        match_id=case.match_id if case else None,
    )


@transaction.atomic
def lift_ban(user: User, by: User, reason: str) -> None:
    rights.require(rights.may_ban(by, user))
    if not User.objects.banned().filter(pk=user.pk).update(banned_until=None, ban_reason=""):
        raise ValidationError(_("That player is not banned."))
    Action.objects.create(kind=Action.Kind.LIFT, by=by, user=user, reason=reason)


@transaction.atomic
def rename_user(user: User, by: User, reason: str, name: str) -> None:
    """The user is told. Their old name still signs them in, until a moderator gives it out again."""
    rights.require(rights.may_rename(by, user))
    renamed = _locked(user)
    old_name = renamed.username
    if names.tidy(name) == old_name:
        return
    FormerName.objects.release(name)
    renamed.username = names.new_name(name, user.pk, is_program=renamed.is_program)
    try:
        renamed.save(update_fields=["username"])
    except IntegrityError:
        raise ValidationError(NAME_TAKEN) from None
    if names.key(old_name) != renamed.name_key:
        FormerName.objects.keep(renamed, old_name)
    notices.notify(user.pk, notices.RENAMED, old=old_name, new=renamed.username, is_guest=renamed.is_guest)
    Action.objects.create(
        kind=Action.Kind.RENAME, by=by, user=user, reason=reason, old_name=old_name, new_name=renamed.username
    )


@transaction.atomic
def drop_second_factor(user: User, by: User, reason: str) -> None:
    """For someone who has lost both their authenticator and their recovery codes."""
    rights.require(rights.may_manage(by, user))
    if Authenticator.objects.filter(user=_locked(user)).delete()[0]:
        Action.objects.create(kind=Action.Kind.DROP_TOTP, by=by, user=user, reason=reason)


@transaction.atomic
def delete_user(user: User, by: User, reason: str) -> None:
    rights.require(rights.may_manage(by, user))
    _locked(user)
    # First, so that this entry loses the name like the rest.
    Action.objects.create(kind=Action.Kind.DELETE, by=by, user_id=user.pk, reason=reason)
    delete_account(user)


def _locked(user: User) -> User:
    if (stored := lock_user(user)) is None:
        raise ValidationError(_("That account has been deleted."))
    return stored
