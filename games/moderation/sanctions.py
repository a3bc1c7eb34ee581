"""What staff can do to an account."""

from datetime import datetime

from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.erasing import delete_account
from accounts.models import NAME_TAKEN, User
from accounts.naming import free_name
from games.models import Action, Case
from games.moderation import rights


@transaction.atomic
def ban_user(user: User, by: User, reason: str, until: datetime, case: Case | None = None) -> None:
    """It replaces any earlier ban. The user is shown the reason, and is shut out once it is committed."""
    rights.require(rights.may_ban(by, user))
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
    rights.require(rights.may_rename(by, user))
    renamed = User.objects.select_for_update().get(pk=user.pk)
    old_name, renamed.username = renamed.username, free_name(name, asker=user)
    try:
        renamed.save(update_fields=["username"])
    except IntegrityError:
        raise ValidationError(NAME_TAKEN) from None
    Action.objects.create(
        kind=Action.Kind.RENAME, by=by, user=user, reason=reason, old_name=old_name, new_name=renamed.username
    )


@transaction.atomic
def drop_second_factor(user: User, by: User, reason: str) -> None:
    """For someone who has lost both their authenticator and their recovery codes."""
    rights.require(rights.may_manage(by, user))
    Authenticator.objects.filter(user=user).delete()
    Action.objects.create(kind=Action.Kind.DROP_TOTP, by=by, user=user, reason=reason)


@transaction.atomic
def delete_user(user: User, by: User, reason: str) -> None:
    rights.require(rights.may_manage(by, user))
    # First, so that this entry loses the name like the rest.
    Action.objects.create(kind=Action.Kind.DELETE, by=by, user_id=user.pk, reason=reason)
    delete_account(user)
