"""The ranked queue as a source of matches: what their endings mean for ratings and conduct."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.ladder import conduct
from games.ladder.ledger import rate_match, refund_opponents, void_ratings
from games.matches.sources import Source, register
from games.models import Action, FrontPlace, Match, MatchPlayer
from games.referee.public import Ending
from games.referee.setup import RANKED_POLICY

FRONT_PLACE_KEPT = timedelta(minutes=2)


def settle(match: Match, players: Sequence[MatchPlayer], ending: Ending) -> None:
    now = match.ended_at or timezone.now()
    people = sorted((player.user_id, player.seat) for player in players if player.user_id is not None)
    if ending.void == "no_show":
        untold = set(match.summonses.values_list("user", flat=True))
        for user_id, seat in people:
            if seat not in ending.absent or user_id in untold:
                FrontPlace.objects.update_or_create(
                    user_id=user_id, defaults={"until": now + FRONT_PLACE_KEPT}
                )
            elif match.policy.no_show == "lapse":
                conduct.lapse(user_id, now, showed_up=False)
    elif ending.places and match.policy.rated and not ending.bots_failed:
        was_played = MatchPlayer.really_played(players)
        rate_match(match, [players[seat] for seat in ending.places], was_played=was_played)
        for user_id, seat in people:
            if players[seat].left:
                conduct.lapse(user_id, now, showed_up=True)
            elif was_played:
                conduct.credit(user_id)
        _extend_refunds(match, [user_id for user_id, _ in people])


def _extend_refunds(match: Match, users: Sequence[int]) -> None:
    """Refunds this match too, if one of its players had their opponents refunded while it was in play."""
    refunds = Action.objects.filter(kind=Action.Kind.REFUND, user__in=users, at__gte=match.created_at)
    for cheat in set(refunds.values_list("user", flat=True)):
        refund_opponents(cheat)


QUEUE = register(Source("queue", "ranked", RANKED_POLICY, on_finish=settle, on_strike=void_ratings))
