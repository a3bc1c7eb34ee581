"""Keeps what a finished match or run showed of its players' reflexes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import takewhile
from statistics import median
from typing import Any, get_args

from django.db import transaction

from games.models import Case, Hand, Match, MatchPlayer, Reflex
from games.referee.events import ReplayEvent
from games.stats import cheat_flags
from games.stats.slaps import judged_slaps, unslapped_patterns

_Reaction = tuple[int, dict[str, Any]]  # a seat, and the fields of its Reflex
_Slap = tuple[str, cheat_flags.Sample]  # with the id of its match or run


def keep_reflexes(
    match: Match, players: Sequence[MatchPlayer], events: Sequence[ReplayEvent]
) -> list[Reflex]:
    """Call it in the transaction that records the match."""
    users, ranked = _people(players), match.rated
    match.reflexes.all().delete()  # the evidence for a flag that was raised in mid-game
    kept = Reflex.objects.bulk_create(
        Reflex(match=match, ranked=ranked, user_id=users[seat], **fields)
        for seat, fields in _latest_reactions(match, users.keys(), events)
    )
    for user_id in sorted(users.values()):
        _drop_oldest(user_id, ranked=ranked)
        if ranked:
            _update_hand(user_id)
        _flag(user_id, match=match)
    return kept


def flag_so_far(match: Match, events: Sequence[ReplayEvent]) -> None:
    """For a match in play. A flagged player's slaps are kept at once, so that the case has its evidence."""
    users = _people(match.players.all())
    newest_first: defaultdict[int, list[_Slap]] = defaultdict(list)
    for judged in reversed(list(judged_slaps(events))):
        if judged.outcome != "too_slow":
            slap = judged.slap
            sample = cheat_flags.Sample(
                judged.is_good, slap.score, slap.reaction, slap.elapsed, slap.round_trip
            )
            newest_first[slap.seat].append((match.id, sample))
    for seat, user_id in users.items():
        if cause := _new_flag(user_id, newest_first[seat]):
            with transaction.atomic():
                still_open = Match.objects.select_for_update().filter(pk=match.pk, status=Match.Status.OPEN)
                if still_open.first() and not match.reflexes.filter(user_id=user_id).exists():
                    Reflex.objects.bulk_create(
                        Reflex(match=match, ranked=False, user_id=user_id, **fields)
                        for _, fields in _latest_reactions(match, {seat}, events)
                    )
                    Case.objects.create(user_id=user_id, match=match, cause=cause)


def _people(players: Iterable[MatchPlayer]) -> dict[int, int]:
    """Their users, by seat. A program is not held to what people can do."""
    return {player.seat: player.user_id for player in players if player.user_id and not player.is_program}


def keep_run_reflexes(user_id: int, run_id: str, reflexes: Iterable[dict[str, Any]]) -> None:
    """They are judged for cheating with the slaps of the user's matches."""
    Reflex.objects.bulk_create(Reflex(run=run_id, ranked=False, user_id=user_id, **each) for each in reflexes)
    _drop_oldest(user_id, ranked=False)
    _flag(user_id, run=run_id)


def _drop_oldest(user_id: int, *, ranked: bool) -> None:
    alike = Reflex.objects.filter(user_id=user_id, ranked=ranked)
    for surplus in alike.order_by("-id").values_list("id", flat=True)[Reflex.KEPT : Reflex.KEPT + 1]:
        alike.filter(id__lte=surplus).delete()


def discount_reflexes(match: Match) -> None:
    """Take a match's slaps out of its players' figures. Call it in the transaction that voids the match.

    They stay as evidence for moderators, as a private game's do. Safe to repeat, and for any match.
    """
    counted = Reflex.objects.filter(match=match, ranked=True)
    users = sorted(set(counted.values_list("user_id", flat=True)))
    counted.update(ranked=False)
    for user_id in users:
        _update_hand(user_id)


def _update_hand(user_id: int) -> None:
    """The leaderboard's row is worked out from the very slaps that the profile shows."""
    good = Reflex.objects.filter(user_id=user_id, ranked=True, outcome__in=Reflex.GOOD)
    if scores := [score or 0 for score in good.values_list("score", flat=True)]:
        speed = {"slaps": len(scores), "median_ms": round(median(scores))}
        Hand.objects.update_or_create(user_id=user_id, defaults=speed)
    else:
        Hand.objects.filter(user_id=user_id).delete()


def _latest_reactions(match: Match, seats: Set[int], events: Sequence[ReplayEvent]) -> list[_Reaction]:
    """Oldest first, and only as many of each seat's as are kept: a long match has several times more."""
    counts: Counter[int] = Counter()
    latest = []
    in_order = sorted(_reactions(match, seats, events), key=lambda each: each[1]["card"])
    for seat, fields in reversed(in_order):
        counts[seat] += 1
        if counts[seat] <= Reflex.KEPT:
            latest.append((seat, fields))
    return latest[::-1]


def _reactions(match: Match, seats: Set[int], events: Sequence[ReplayEvent]) -> Iterator[_Reaction]:
    for slap, outcome, patterns in judged_slaps(events):
        if slap.seat in seats and outcome != "too_slow":
            fields = {
                "card": slap.card,
                "outcome": outcome,
                "pattern": patterns[0] if patterns else "",
                "score": slap.score,
                "claimed": slap.reaction,
                "elapsed": slap.elapsed,
                "round_trip": slap.round_trip,
            }
            yield slap.seat, fields
    for card, pattern, able in unslapped_patterns(events, match.setup["rules"]["patterns"]):
        for seat in seats & set(able):
            yield seat, {"card": card, "outcome": "missed", "pattern": pattern}


def _flag(user_id: int, match: Match | None = None, run: str = "") -> None:
    if cause := _new_flag(user_id):
        Case.objects.create(user_id=user_id, match=match, run=run, cause=cause)


def _new_flag(user_id: int, unsaved: Sequence[_Slap] = ()) -> cheat_flags.Flag | None:
    """One case is open at a time, and slaps that a moderator has already judged raise no second one."""
    columns = ("match_id", "run", "outcome", "score", "claimed", "elapsed", "round_trip")
    stored = Reflex.objects.filter(user_id=user_id).order_by("-id").values_list(*columns)[: Reflex.KEPT]
    slaps = list(unsaved) + [
        (match_id or run_id, cheat_flags.Sample(outcome in Reflex.GOOD, *(time or 0 for time in times)))
        for match_id, run_id, outcome, *times in stored
        if outcome != Reflex.Outcome.MISSED
    ]
    if not cheat_flags.flags([slap for _, slap in slaps]):
        return None
    earlier = Case.objects.filter(user_id=user_id, cause__in=get_args(cheat_flags.Flag))
    if earlier.filter(status=Case.Status.OPEN).exists():
        return None
    judged = {match_id or run_id for match_id, run_id in earlier.values_list("match", "run")}
    since = [slap for _, slap in takewhile(lambda each: each[0] not in judged, slaps)]
    return next(iter(cheat_flags.flags(since)), None)
