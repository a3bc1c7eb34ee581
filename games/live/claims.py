"""Whether a user is tied to a game, going by the live table rather than by the row alone."""

from games.live import dealing, runtime
from games.live.hall import Hall
from games.live.tables import NoTable
from games.models import MatchPlayer
from games.referee.commands import Tick, Withdraw


def current_table(user_id: int, *, withdraw: bool = False) -> str | None:
    """The code of the table whose match needs this user.

    A claim that its match no longer needs is released without waiting for the match to be recorded. With
    `withdraw`, a player who holds no cards gives the seat up, to be free for another game.
    """
    claim = MatchPlayer.objects.filter(user_id=user_id, is_open=True).select_related("match").first()
    if claim is None:
        return None
    code, player = claim.match.table_code, str(user_id)

    async def is_needed(hall: Hall) -> bool:
        table = await hall.tables.apply(code, Withdraw(player) if withdraw else Tick())
        if table.starting and table.starting.match == claim.match_id:
            return True
        return table.is_playing(player) and table.match is not None and table.match.id == claim.match_id

    try:
        if runtime.run(is_needed):
            return code
    except NoTable:
        return code if dealing.finish_dealing(claim.match) else None  # the sweep voids a lost match
    MatchPlayer.objects.filter(pk=claim.pk).update(is_open=False)
    return None
