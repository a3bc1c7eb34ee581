"""Who may do what to whom, one function for each permission."""

from django.core.exceptions import PermissionDenied

from accounts.models import User
from games.models import Case, Match


def require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied


def may_ban(by: User, user: User) -> bool:
    return by.has_perm("accounts.ban_user") and _outranks(by, user) and by != user


def may_rename(by: User, user: User) -> bool:
    return by.has_perm("accounts.rename_user") and _outranks(by, user)


def may_manage(by: User, user: User) -> bool:
    """Whatever could take over or end an account. Their own, superusers manage as anyone does."""
    return by.is_superuser and by != user


def may_decide(by: User, case: Case) -> bool:
    return by.has_perm("games.decide_case") and _outranks(by, case.user)


def may_void(by: User, match: Match) -> bool:
    """A moderator can undo neither their own loss nor a colleague's win."""
    people = [seat.user for seat in match.players.all() if seat.user]
    return by.has_perm("games.void_match") and all(_outranks(by, user) for user in people)


def may_pause(by: User) -> bool:
    return by.has_perm("games.change_maintenance")


def may_switch_bots(by: User) -> bool:
    return by.has_perm("games.change_bot")


def _outranks(by: User, user: User) -> bool:
    return by.is_superuser or not (user.is_staff or user.is_superuser)
