"""What a ranked match that has ended means for its players."""

from collections.abc import Sequence

from games.ladder.ledger import rate_match
from games.models import Match, MatchPlayer
from games.referee.public import Ending


def settle(match: Match, players: Sequence[MatchPlayer], ending: Ending) -> None:
    """Call it once, in the transaction that records the match, with its players in order of seat.

    It may change the players' fields, and leaves saving them to the caller.
    """
    if ending.places and not ending.bots_failed:
        rate_match(match, [players[seat] for seat in ending.places])
