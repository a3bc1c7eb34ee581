"""What a ranked match that has ended means for its players."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.ladder import conduct
from games.ladder.ledger import rate_match
from games.models import FrontPlace, Match, MatchPlayer
from games.referee.public import Ending

FRONT_PLACE_KEPT = timedelta(minutes=2)


def settle(match: Match, players: Sequence[MatchPlayer], ending: Ending) -> None:
    """Call it once, in the transaction that records the match, with its players in order of seat.

    It may change the players' fields, and leaves saving them to the caller.
    """
    now = match.ended_at or timezone.now()
    people = sorted((player.user_id, player.seat) for player in players if player.user_id is not None)
    if ending.void == "no_show":
        untold = set(match.summonses.values_list("user", flat=True))
        for user_id, seat in people:
            if seat in ending.absent and user_id not in untold:
                conduct.lapse(user_id, now, showed_up=False)
            else:
                FrontPlace.objects.update_or_create(
                    user_id=user_id, defaults={"until": now + FRONT_PLACE_KEPT}
                )
    elif ending.places and not ending.bots_failed:
        rate_match(match, [players[seat] for seat in ending.places])
        for user_id, seat in people:
            if players[seat].left:
                conduct.lapse(user_id, now, showed_up=True)
            else:
                conduct.credit(user_id)
