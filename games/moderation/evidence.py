"""Sets one player's reactions beside everybody else's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, pstdev

from games.models import Case, Reflex

POPULATION = 1000  # the latest reflexes on the site stand for everybody
BAND_MS = 100
BANDS = 10  # the last one takes all that is slower
RACES = 10
_GOOD = frozenset(outcome.value for outcome in Reflex.GOOD)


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
    facts = Reflex.objects.filter(user_id=case.user_id).values_list("pk", "outcome", "score", "match", "run")
    own = list(facts.order_by("-id")[: 2 * Reflex.KEPT])
    latest = Reflex.objects.order_by("-id").values_list("user_id", "outcome", "score")[:POPULATION]
    there, elsewhere = list[int](), list[int]()
    for pk, _, _, match, run in sorted(
        (row for row in own if row[1] in _GOOD), key=lambda row: (row[2] or 0, row[0])
    ):
        is_there = match == case.match_id and (match or run == case.run)
        (there if is_there else elsewhere).append(pk)
    races = Reflex.objects.in_bulk(there[:RACES] + elsewhere[:RACES])
    return Evidence(
        player=summarise([(outcome, score) for _, outcome, score, _, _ in own]),
        others=summarise([(outcome, score) for user, outcome, score in latest if user != case.user_id]),
        in_match=[races[pk] for pk in there if pk in races],
        elsewhere=[races[pk] for pk in elsewhere if pk in races],
    )


def summarise(reflexes: Sequence[tuple[str, int | None]]) -> Reactions:
    """Each is an outcome with its score. Only good slaps have a reaction."""
    outcomes = Counter(outcome for outcome, _ in reflexes)
    scores = [score for outcome, score in reflexes if outcome in _GOOD and score is not None]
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
