"""Who may do what to whom, one function for each permission."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from accounts.models import User
from games.models import Case, Match, MatchPlayer


def require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied


def may_ban(by: User, user: User) -> bool:
    return by.has_perm("accounts.ban_user") and outranks(by, user) and by != user


def may_rename(by: User, user: User) -> bool:
    return by.has_perm("accounts.rename_user") and outranks(by, user)


def may_manage(by: User, user: User) -> bool:
    """Whether `by` may delete the account or turn off its two-step sign-in.

    Only superusers may, and for their own account they use the ordinary pages.
    """
    return by.is_superuser and by != user


def may_decide(by: User, case: Case) -> bool:
    return by.has_perm("games.decide_case") and outranks(by, case.user)


def may_void(by: User, match: Match) -> bool:
    """A moderator can undo neither their own loss nor a colleague's win."""
    return match.pk in voidable(by, [match])


def voidable(by: User, matches: Iterable[Match]) -> set[str]:
    """The ids of those that `may_void` allows, in one query."""
    ids = {match.pk for match in matches} if by.has_perm("games.void_match") else set()
    if by.is_superuser:
        return ids
    of_staff = MatchPlayer.objects.filter(Q(user__is_staff=True) | Q(user__is_superuser=True), match__in=ids)
    return ids - set(of_staff.values_list("match", flat=True))


def may_pause(by: User) -> bool:
    return by.has_perm("games.change_maintenance")


def may_switch_bots(by: User) -> bool:
    return by.has_perm("games.change_bot")


def outranks(by: User, user: User) -> bool:
    return by.is_superuser or not (user.is_staff or user.is_superuser)
