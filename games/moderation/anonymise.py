"""Takes a deleted player's names out of what others have written."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Action, Case, Match, MatchPlayer

STRUCK_OUT = "…"


def erase_from_records(instance: User, **_: Any) -> None:
    """Strikes a deleted player's names from the log, cases, and reasons for voids and bans.

    Only records that concern the player change, since a name may also be a common word.
    """
    renames = Action.objects.filter(user=instance, kind=Action.Kind.RENAME)
    former_names = (name for pair in renames.values_list("old_name", "new_name") for name in pair)
    without_name = _striking_out({instance.username, *former_names})
    matches = MatchPlayer.objects.filter(user=instance).values("match")
    of_matches = Action.objects.filter(match__in=matches)
    for entries in (Action.objects.filter(Q(user=instance) | Q(by=instance)), of_matches):
        entries.strike_out(without_name)
    MatchPlayer.objects.filter(user=instance).exclude(alias="").update(alias="")
    MatchPlayer.objects.filter(holder=instance).update(alias="", look="", colour=None)
    Case.objects.filter(reporter=instance).update(comment="")
    _rewrite(Case.objects.filter(match__in=matches), "comment", without_name)
    _rewrite(Match.objects.filter(pk__in=matches), "void_reason", without_name)
    _rewrite(User.objects.filter(pk__in=of_matches.values("user")), "ban_reason", without_name)


def _striking_out(names: Iterable[str]) -> Callable[[str], str]:
    # Only Latin letters and digits make a name part of a longer word: some scripts put no spaces round one.
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![a-z0-9])(?:{any_name})(?![a-z0-9])", re.IGNORECASE)
    return lambda text: pattern.sub(STRUCK_OUT, text)


def _rewrite(rows: QuerySet[Any], field: str, change: Callable[[str], str]) -> None:
    for pk, text in rows.exclude(**{field: ""}).values_list("pk", field):
        rows.filter(pk=pk).update(**{field: change(text)})
