"""Tells each seat's story of a game: its course, its closest race, an award and a line of coaching. Pure."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from games.referee.events import CardLaid, Dealt, FalseSlap, Over, PileTaken, ReplayEvent
from games.referee.public import Advice, Award, Race, ScoredSlap, Story, Taking
from games.rules.patterns import Pattern
from games.stats.slaps import JudgedSlap, judged_slaps, unslapped_patterns

COURSE_STEPS = 60
GOOD_SPORT = Award("good_sport")


class _Loss(NamedTuple):
    race: Race
    pattern: Pattern


def stories(events: Sequence[ReplayEvent], allowed: Sequence[Pattern]) -> list[Story]:
    """One for each seat of a game that was dealt."""
    courses = _courses(events)
    slaps = list(judged_slaps(events))
    losses = list(_losses(slaps))
    awards = _share_out(_contests(events, slaps, losses), len(courses))
    misses = list(unslapped_patterns(events, allowed))
    told = []
    for seat, course in enumerate(courses):
        races = (loss.race for loss in losses if seat in (loss.race.winner, loss.race.loser))
        advice = _advice(
            [loss for loss in losses if loss.race.loser == seat],
            [miss.pattern for miss in misses if seat in miss.seats],
            sum(each.outcome == "false" and each.slap.seat == seat for each in slaps),
        )
        told.append(
            Story(course, min(races, key=lambda race: race.margin, default=None), awards[seat], advice)
        )
    return told


def _courses(events: Iterable[ReplayEvent]) -> list[tuple[int, ...]]:
    moves = (event for event in events if isinstance(event, Dealt | CardLaid | PileTaken | FalseSlap | Over))
    scores = [event.board.points or event.board.counts for event in moves]
    last = len(scores) - 1
    steps = max(1, min(COURSE_STEPS, last))
    return list(zip(*(scores[step * last // steps] for step in range(steps + 1)), strict=True))


def _losses(slaps: Iterable[JudgedSlap]) -> Iterator[_Loss]:
    winner: ScoredSlap | None = None
    for slap, outcome, patterns in slaps:
        if outcome == "won":
            winner = slap
        # A quicker slap that came after the verdict lost to its connection, which no practice would mend.
        elif outcome == "beaten" and winner and slap.total >= winner.total:
            yield _Loss(Race(slap.card, winner.seat, slap.seat, slap.total - winner.total), patterns[0])


def _advice(losses: Sequence[_Loss], missed: Sequence[Pattern], false_slaps: int) -> Advice:
    margins: defaultdict[Pattern, list[int]] = defaultdict(list)
    for race, pattern in losses:
        margins[pattern].append(race.margin)
    faults = [
        *(
            Advice("lost", len(each), pattern, round(sum(each) / len(each)))
            for pattern, each in margins.items()
        ),
        *(Advice("missed", count, pattern) for pattern, count in Counter(missed).items()),
        *([Advice("false", false_slaps)] if false_slaps else []),
    ]
    return max(faults, key=lambda advice: advice.count, default=Advice("none"))


_Contest = tuple[str, int, set[int]]  # an award's name, the figure that won it, and the seats that have it


def _contests(
    events: Sequence[ReplayEvent], slaps: Sequence[JudgedSlap], losses: Sequence[_Loss]
) -> Iterator[_Contest]:
    """Each award with its winning figure and seats, the most prestigious first."""
    takings: list[Taking] = [event.taking for event in events if isinstance(event, PileTaken)]
    slappers = [taking.seat for taking in takings if taking.slaps]
    streaks = [(seat, len(list(run))) for seat, run in groupby(slappers)]
    blunders = Counter(each.slap.seat for each in slaps if each.outcome == "false")
    good = [(each.slap.seat, each.slap.score) for each in slaps if each.is_good]
    entries: dict[str, tuple[Callable[..., int], Iterable[tuple[int, int]]]] = {
        "fastest": (min, good),
        "streak": (max, [(seat, length) for seat, length in streaks if length > 2]),
        "haul": (max, [(taking.seat, taking.size) for taking in takings]),
        "photo_finish": (min, [(loss.race.winner, loss.race.margin) for loss in losses]),
        "most_slaps": (max, Counter(slappers).items()),
        "challenger": (max, Counter(each.seat for each in takings if each.cause == "challenge").items()),
        "steady": (min, [(seat, 0) for seat, _score in good if seat not in blunders]),
        "so_close": (min, [(loss.race.loser, loss.race.margin) for loss in losses]),
        "chaser": (max, Counter(loss.race.loser for loss in losses).items()),
        "daredevil": (max, blunders.items()),
        "workhorse": (max, Counter(event.seat for event in events if isinstance(event, CardLaid)).items()),
    }
    for name, (best_of, figures) in entries.items():
        if figures:
            best = best_of(figure for _seat, figure in figures)
            yield name, best, {seat for seat, figure in figures if figure == best}
    # A crowd has more players than there are records, so everyone's own best counts too.
    for seat in {seat for seat, _score in good}:
        yield "own_fastest", min(score for slapper, score in good if slapper == seat), {seat}
    for seat in {taking.seat for taking in takings}:
        yield "collector", sum(each.size for each in takings if each.seat == seat), {seat}


def _share_out(contests: Iterable[_Contest], seats: int) -> list[Award]:
    """Gives each seat one award that it earned: the least shared, and of those the most prestigious."""
    earned: list[list[Award]] = [[] for _ in range(seats)]
    for name, figure, winners in contests:
        for seat in winners:
            earned[seat].append(Award(name, figure))
    given: dict[int, Award] = {}
    for seat in sorted(range(seats), key=lambda seat: len(earned[seat])):
        holders = Counter(award.name for award in given.values())
        given[seat] = min(earned[seat], key=lambda award: holders[award.name], default=GOOD_SPORT)
    return [given[seat] for seat in range(seats)]
