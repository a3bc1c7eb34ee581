"""Whether a user is tied to a game, and what takes them out of one."""

import logging
from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, shut_out
from games.live import facade
from games.live.tables import NoTable
from games.matches import tables
from games.models import Match, MatchPlayer
from games.outages import OUTAGES, first_line
from games.referee.commands import Erase, Expel, Tick, Withdraw

logger = logging.getLogger(__name__)


def current_table(user_id: int, *, withdraw: bool = False) -> str | None:
    """The code of the table whose match needs this user, going by the live table rather than by the row.

    A claim that its match no longer needs is released without waiting for the match to be recorded. With
    `withdraw`, a player who has nothing left to play for gives the seat up, to be free for another game.
    Only the player's own act may ask for that.
    """
    claims = MatchPlayer.objects.filter(user_id=user_id, is_open=True).only("match").order_by()
    if (claim := next(iter(claims), None)) is None:
        return None
    code, player = claim.match.table_code, str(user_id)
    try:
        table = facade.apply(code, Withdraw(player) if withdraw else Tick())
    except NoTable:
        # Its dealer may have made it just now. If it is lost, the sweep voids the match.
        return code if tables.open_if_never_made(claim.match) or facade.load_table(code) else None
    if table.starting and table.starting.match == claim.match_id:
        return code
    if table.is_playing(player) and table.match and table.match.id == claim.match_id:
        return code
    MatchPlayer.objects.filter(pk=claim.pk).update(is_open=False)
    return None


@receiver(shut_out)
def _leave_on_ban(user_id: int, **_: Any) -> None:
    try:
        if User.objects.banned().filter(pk=user_id).exists():
            facade.apply_wherever_seated(str(user_id), Expel(str(user_id)))
    except OUTAGES as error:
        logger.warning("Banned user %s is left to the sweep: %s", user_id, first_line(error))


def expel_banned_players() -> None:
    """Removes banned players from open matches, in case a ban raced with a deal or missed the store."""
    banned = User.objects.banned()
    seats = MatchPlayer.objects.filter(is_open=True, user__in=banned).values_list("user", "match__table_code")
    on_devices = MatchPlayer.objects.filter(holder__in=banned, match__status=Match.Status.OPEN)
    for user_id, code in {*seats, *on_devices.values_list("holder", "match__table_code")}:
        with suppress(NoTable):
            facade.apply(code, Expel(str(user_id)))


@receiver(erasing)
def _leave_on_deletion(user: User, **_: Any) -> None:
    """Their name goes from the seats too. If the store is down, this stops the deletion."""
    facade.apply_wherever_seated(str(user.pk), Erase(str(user.pk), "Deleted player"))
