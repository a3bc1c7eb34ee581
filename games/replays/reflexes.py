"""Keeps what a finished match showed of its players' reflexes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from statistics import median

from games.models import Case, Hand, Match, MatchPlayer, Reflex
from games.referee.events import ReplayEvent
from games.replays import flags
from games.replays.slaps import judged_slaps, missed_patterns


def keep_reflexes(match: Match, players: Sequence[MatchPlayer], events: Sequence[ReplayEvent]) -> None:
    """Call it in the transaction that records the match."""
    users = {player.seat: player.user_id for player in players if player.user_id}
    Reflex.objects.bulk_create(sorted(_reflexes(match, users, events), key=lambda reflex: reflex.card))
    for user_id in sorted(users.values()):
        latest = list(Reflex.objects.filter(user_id=user_id).order_by("-id")[: Reflex.KEPT])
        if len(latest) == Reflex.KEPT:
            Reflex.objects.filter(user_id=user_id, id__lt=latest[-1].id).delete()
        scores = [each.score or 0 for each in latest if each.ranked and each.outcome in Reflex.GOOD]
        if scores and match.kind == Match.Kind.RANKED:
            speed = {"slaps": len(scores), "median_ms": round(median(scores))}
            Hand.objects.update_or_create(user_id=user_id, defaults=speed)
        _flag(user_id, match, latest)


def _reflexes(match: Match, users: dict[int, int], events: Sequence[ReplayEvent]) -> Iterator[Reflex]:
    common = {"match": match, "ranked": match.kind == Match.Kind.RANKED}
    for slap, outcome, patterns in judged_slaps(events):
        if slap.seat in users and outcome != "too_slow":
            yield Reflex(
                user_id=users[slap.seat],
                card=slap.card,
                outcome=outcome,
                pattern=patterns[0] if patterns else "",
                score=slap.score,
                claimed=slap.reaction,
                elapsed=slap.elapsed,
                round_trip=slap.round_trip,
                **common,
            )
    for card, pattern, seats in missed_patterns(events, match.setup["rules"]["patterns"]):
        for seat in users.keys() & seats:
            yield Reflex(user_id=users[seat], card=card, outcome="missed", pattern=pattern, **common)


def _flag(user_id: int, match: Match, latest: Sequence[Reflex]) -> None:
    """Open one case at a time. Slaps that a moderator has already judged raise no second one."""
    earlier = Case.objects.filter(user_id=user_id).exclude(cause=Case.Cause.REPORT)
    samples = [each for each in latest if each.outcome != Reflex.Outcome.MISSED]
    if not _flags(samples) or earlier.filter(status=Case.Status.OPEN).exists():
        return
    judged = set(earlier.values_list("match", flat=True))
    since = takewhile(lambda each: each.match_id not in judged, samples)
    for cause in _flags(since)[:1]:
        Case.objects.create(user_id=user_id, match=match, cause=cause)


def _flags(slaps: Iterable[Reflex]) -> list[flags.Flag]:
    return flags.flags(
        [
            flags.Sample(
                s.outcome in Reflex.GOOD, s.score or 0, s.claimed or 0, s.elapsed or 0, s.round_trip or 0
            )
            for s in slaps
        ]
    )
