"""A player's reactions over time, from their runs and all their matches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Min
from django.dispatch import receiver

from games.ladder.profile import QUICKEST_REACTION, median_of
from games.matches import sources
from games.models import Match, Reflex
from games.rules.patterns import PATTERNS
from solo.models import Performance, Run
from solo.scores import MISS_MS

CHARTED = 200  # the latest matches and runs
LATELY = 20  # of those in which a pattern came up
ENOUGH = 3  # sightings of a pattern, to call it the weakest

Chance = tuple[str, int | None]  # a pattern, and the reaction to it or None for a miss


class PatternForm(NamedTuple):
    """How one pattern has gone lately."""

    pattern: str
    seen: int
    slapped: int
    median_ms: int | None

    @property
    def cost(self) -> float:
        """What one sighting would add to a run's time."""
        return (self.slapped * (self.median_ms or 0) + (self.seen - self.slapped) * MISS_MS) / self.seen


class Progress(NamedTuple):
    history: dict[str, list[tuple[datetime, int]]]  # medians, oldest first: by pattern, and under "" for all
    patterns: list[PatternForm]
    best_slap: int | None

    @property
    def weakest(self) -> str | None:
        known = [form for form in self.patterns if form.seen >= ENOUGH]
        return max(known, key=lambda form: form.cost).pattern if len(known) > 1 else None


def summarise(chances: Iterable[Chance]) -> dict[str, Any]:
    """The figures of a Performance."""
    by_pattern: defaultdict[str, list[int | None]] = defaultdict(list)
    for pattern, score in chances:
        by_pattern[pattern].append(score)
    good = {pattern: [each for each in seen if each is not None] for pattern, seen in by_pattern.items()}
    every = [score for scores in good.values() for score in scores]
    return {
        "median_ms": median_of(every),
        "best_ms": min((score for score in every if score >= QUICKEST_REACTION), default=None),
        "patterns": {name: [len(by_pattern[name]), len(good[name]), median_of(good[name])] for name in good},
    }


def note(
    user_id: int,
    at: datetime,
    chances: Sequence[Chance],
    *,
    match: Match | None = None,
    run: Run | None = None,
) -> None:
    if chances:
        is_private = match is not None and not match.listed
        where = {"match": match, "run": run, "is_private": is_private}
        Performance.objects.create(user_id=user_id, at=at, **where, **summarise(chances))


@receiver(sources.played)
def _note_match(match: Match, reflexes: Sequence[Reflex], **_: Any) -> None:
    for user_id in sorted({reflex.user_id for reflex in reflexes}):
        own = [(each.pattern, each.score) for each in reflexes if each.user_id == user_id and each.pattern]
        note(user_id, match.ended_at or match.created_at, own, match=match)


@receiver(sources.struck)
def _forget_match(match: Match, **_: Any) -> None:
    Performance.objects.filter(match=match).delete()


def progress_of(user_id: int, *, with_private: bool) -> Progress:
    own = Performance.objects.filter(user_id=user_id)
    shown = own if with_private else own.filter(is_private=False)
    history: defaultdict[str, list[tuple[datetime, int]]] = defaultdict(list)
    figures: defaultdict[str, list[list[Any]]] = defaultdict(list)
    for at, overall, patterns in shown.order_by("-at").values_list("at", "median_ms", "patterns")[:CHARTED]:
        for pattern, each in patterns.items():
            figures[pattern].append(each)
        for pattern, time in [("", overall), *((name, each[2]) for name, each in patterns.items())]:
            if time is not None:
                history[pattern].append((at, time))
    return Progress(
        {pattern: points[::-1] for pattern, points in history.items()},
        [_form(pattern, figures[pattern][:LATELY]) for pattern in PATTERNS if pattern in figures],
        shown.aggregate(best=Min("best_ms"))["best"],
    )


def _form(pattern: str, figures: Sequence[Sequence[Any]]) -> PatternForm:
    times = [time for _seen, slapped, time in figures for _ in range(slapped)]
    return PatternForm(pattern, sum(seen for seen, *_ in figures), len(times), median_of(times))
