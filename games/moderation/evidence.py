"""Sets one player's reactions beside everybody else's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, pstdev

from django.db.models import Q

from games.models import Case, Reflex

POPULATION = 3000  # the latest reflexes on the site stand for everybody
BAND_MS = 100
BANDS = 10  # the last one takes all that is slower
RACES = 10


@dataclass(frozen=True)
class Reactions:
    """Times are in milliseconds and shares in per cent. They are None where there is nothing to go by."""

    slaps: int
    median: int | None
    deviation: int | None
    false_share: int | None
    missed_share: int | None
    bands: list[int]


@dataclass(frozen=True)
class Band:
    start: int
    player: int
    others: int

    @property
    def end(self) -> int | None:
        after = self.start + BAND_MS
        return after - 1 if after < BANDS * BAND_MS else None


@dataclass(frozen=True)
class Evidence:
    player: Reactions
    others: Reactions
    in_match: list[Reflex]
    elsewhere: list[Reflex]

    @property
    def bands(self) -> list[Band]:
        shares = enumerate(zip(self.player.bands, self.others.bands, strict=True))
        return [Band(band * BAND_MS, *pair) for band, pair in shares]


def evidence_for(case: Case) -> Evidence:
    own = Reflex.objects.filter(user_id=case.user_id)
    latest = Reflex.objects.order_by("-id").values_list("user_id", "outcome", "score")[:POPULATION]
    fastest = own.filter(outcome__in=Reflex.GOOD).order_by("score", "id")
    there = Q(match_id=case.match_id) if case.match_id else Q(run=case.run, match=None)
    return Evidence(
        player=summarise(list(own.values_list("outcome", "score"))),
        others=summarise([(outcome, score) for user, outcome, score in latest if user != case.user_id]),
        in_match=list(fastest.filter(there)[:RACES]),
        elsewhere=list(fastest.exclude(there)[:RACES]),
    )


def summarise(reflexes: Sequence[tuple[str, int | None]]) -> Reactions:
    """Each is an outcome with its score. Only good slaps have a reaction."""
    outcomes = Counter(outcome for outcome, _ in reflexes)
    scores = [score for outcome, score in reflexes if outcome in Reflex.GOOD and score is not None]
    bands = Counter(min(score // BAND_MS, BANDS - 1) for score in scores)
    false, missed = outcomes[Reflex.Outcome.FALSE], outcomes[Reflex.Outcome.MISSED]
    return Reactions(
        slaps=len(scores),
        median=round(median(scores)) if scores else None,
        deviation=round(pstdev(scores)) if len(scores) > 1 else None,
        false_share=_share(false, false + len(scores)),
        missed_share=_share(missed, missed + len(scores)),
        bands=[_share(bands[band], len(scores)) or 0 for band in range(BANDS)],
    )


def _share(part: int, whole: int) -> int | None:
    return round(100 * part / whole) if whole else None
