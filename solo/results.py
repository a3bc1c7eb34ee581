"""What a finished run's page, its panel at the table and its lines for a chat say."""

from datetime import datetime
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.preferences import avatar_of
from games.bots.levels import Level
from games.bots.roster import on_duty
from games.ladder import charts
from games.ladder.profile import median_of
from games.templatetags.figures import seconds
from solo import boards, campaign, progress, scores
from solo.courses import Pile
from solo.events import Face
from solo.models import Mode, Run

CHARTED_RUNS = 100
_CHART_STEPS = (1, 2, 5, 10, 20, 100)
# The slowest reaction that earns each grade, in ms.
_GRADES = (("quick", 450), ("good", 650))
_SQUARES = {"quick": "🟩", "good": "🟨", "slow": "🟧", "missed": "⬛", "false": "🟥"}


class Row(NamedTuple):
    pile: Pile
    card: int  # the number of its last card in the replay
    heat: scores.Heat | None

    @property
    def grade(self) -> str:
        if self.heat and not self.pile.false_slaps:
            return {"player": "quick", "ghost": "slow", None: "missed"}[self.heat.winner]
        if self.pile.false_slaps or not self.pile.slap:
            return "false" if self.pile.false_slaps else "missed"
        return next((grade for grade, slowest in _GRADES if self.pile.slap.score <= slowest), "slow")

    @property
    def headroom(self) -> int:
        """How far its bar falls short of a miss's, in per cent."""
        return max(0, 100 - 100 * self.pile.slap.score // scores.MISS_MS) if self.pile.slap else 0


def faces(run: Run, dealer: str = "") -> list[Face]:
    """Each seat's name and avatar. A socket has no language, so it leaves the dealer's name to the page."""
    own, ghost = (run.user.username, avatar_of(run.user)), run.ghost.user if run.ghost else None
    ghosts = (ghost.username, avatar_of(ghost)) if ghost else (_("Deleted player"), "rat")
    free = next(avatar for avatar in ("cat", "ibis", "jackal") if avatar not in (own[1], ghosts[1]))
    return [own, (dealer, free), ghosts]


def score_words(run: Run) -> str:
    """The one number that a finished run goes by."""
    if run.mode == Mode.SURVIVAL:
        return ngettext("%(count)s pile", "%(count)s piles", run.taken) % {"count": run.taken}
    if run.mode == Mode.RACE:
        return "{}–{}".format(*scores.race_score(scores.heats(run.course, run.piles)))
    return seconds(run.time_ms or 0)


def chart_of(user_id: int, mode: str, focus: str = "") -> charts.Line | None:
    """The user's runs of one kind: their piles in survival, and otherwise their seconds."""
    modes = (Mode.DAILY, Mode.PRACTICE) if mode in (Mode.DAILY, Mode.PRACTICE) else (mode,)
    runs = Run.objects.filter(
        user_id=user_id, mode__in=modes, focus=focus, ended_at__isnull=False, void_reason=""
    )
    counted = runs.filter(is_scored=True) if mode == Mode.DRILL else runs
    latest = counted.order_by("-started_at").values_list("started_at", "taken", "time_ms")[:CHARTED_RUNS]
    history: list[tuple[datetime, float]] = [
        (at, taken if mode == Mode.SURVIVAL else round((time or 0) / 1000, 2)) for at, taken, time in latest
    ]
    return charts.line(history[::-1], _CHART_STEPS)


class Result:
    """Each part is worked out when a page asks for it."""

    def __init__(self, run: Run) -> None:
        self.run, self.course, self._piles = run, run.course, run.piles
        self.tally = scores.final_tally(self.course, self._piles)
        self.score = score_words(run)
        self.heats = scores.heats(self.course, self._piles)
        self.won, self.lost = scores.race_score(self.heats)
        self.ghost_name = faces(run)[-1][0]
        self.whole_piles = scores.whole_piles(self._piles)

    @cached_property
    def rows(self) -> list[Row]:
        """One for each whole pile, and one for a last pile that a false slap ended the run in."""
        ends, laid = [], 0
        for pile in self._piles:
            laid += len(pile.cards)
            ends += [] if pile.is_cut else [laid]
        rows = list(map(Row, self.whole_piles, ends, self.heats or repeat(None)))
        carried = self.tally.false_slaps - sum(len(row.pile.false_slaps) for row in rows)
        return [*rows, Row(self._piles[-1], laid, None)] if carried else rows

    @property
    def unplayed(self) -> int:
        return self.tally.played - len(self.whole_piles)

    @property
    def median_ms(self) -> int | None:
        return median_of([pile.slap.score for pile in self._piles if pile.slap])

    @property
    def patterns(self) -> list[progress.PatternForm]:
        chances = [(pile.pattern, pile.slap.score if pile.slap else None) for pile in self.whole_piles]
        figures = progress.summarise(chances)["patterns"]
        return [
            progress.PatternForm(name, *figures[name]) for name in self.course.patterns if name in figures
        ]

    @cached_property
    def best(self) -> Run | None:
        return boards.personal_best(self.run.user_id, self.run.mode, self.run.focus)

    @cached_property
    def field(self) -> boards.Field | None:
        return boards.field_of(self.run) if self.run.mode == Mode.DAILY and self.run.is_scored else None

    @cached_property
    def streak(self) -> int:
        """As it stood on the run's day."""
        return boards.streak(self.run.user_id, self.run.day).current if self.run.mode == Mode.DAILY else 0

    @cached_property
    def equal(self) -> Level | None:
        is_telling = self.run.mode == Mode.DRILL and not self.course.hints
        return campaign.equal_of(self.whole_piles, on_duty().values()) if is_telling else None

    @property
    def chart(self) -> charts.Line | None:
        return None if self.heats else chart_of(self.run.user_id, self.run.mode, self.run.focus)

    @property
    def lines(self) -> list[str]:
        """For a chat. They give no card away, and the page adds the link."""
        day = f" {self.run.day}" if self.run.mode in (Mode.DAILY, Mode.PRACTICE) else ""
        title = f"Slap · {self.run.get_mode_display()}{day}: {self.score}"
        streak = f" 🔥{self.streak}" if self.streak > 1 else ""
        return [title + streak, "".join(_SQUARES[row.grade] for row in self.rows)]
