"""The bots as a ladder to climb, with three stars to win from each."""

from collections.abc import Iterable, Sequence
from statistics import mean
from typing import Any, NamedTuple

import msgspec
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.bots.decisions import EFFORT
from games.bots.levels import Level
from games.bots.roster import on_duty
from games.matches import sources
from games.models import Match, MatchPlayer
from games.referee.events import Dealt, ReplayEvent
from games.referee.length import by_length
from games.referee.setup import Setup
from games.rules.house import CLASSIC
from solo.courses import Pile
from solo.models import Star
from solo.scores import MISS_MS

# A line of character, and the habit that `games.bots.habits` gives it.
CHARACTERS = {
    "pip": (_("Learnt the game yesterday, and loves it."), _("Quick on pairs, blind to sandwiches.")),
    "moss": (_("Has only just woken up."), _("Slow at first, and sharper with every card.")),
    "dot": (_("Cannot keep still."), _("Falls for near misses, such as two face cards.")),
    "fern": (_("All sprint and no stamina."), _("Starts fast, and fades in a long game.")),
    "juno": (_("Never misses a wedding."), _("Pounces on marriages and affairs.")),
    "otto": (_("Runs like clockwork."), _("Flips on the very same beat, every time.")),
    "wren": (_("Feels lucky today."), _("Gambles on the card after a queen.")),
    "kit": (_("Is always thinking about lunch."), _("Snatches sandwiches, and is slower on the rest.")),
    "nova": (_("Brilliant, when not daydreaming."), _("Very quick, but lets one pattern in five go by.")),
    "rook": (_("Only gets up for treasure."), _("Lazy on small piles, deadly on seven cards or more.")),
    "vex": (_("Hates to lose."), _("Speeds up when behind, and coasts when ahead.")),
    "zap": (_("The quickest hand in the desert."), _("Gets flustered while a face card's challenge is on.")),
}


class Rung(NamedTuple):
    level: Level
    feats: frozenset[str]

    @property
    def character(self) -> StrOrPromise:
        return CHARACTERS[self.level.key][0]

    @property
    def habit(self) -> StrOrPromise:
        return CHARACTERS[self.level.key][1]

    @property
    def portrait(self) -> str:
        return f"games/art/bots/{self.level.key}.svg"

    @property
    def stars(self) -> list[tuple[StrOrPromise, bool]]:
        return [(feat.label, feat in self.feats) for feat in Star.Feat]


def ladder(user_id: int | None, bots: Iterable[Level] | None = None) -> list[Rung]:
    """The bots on duty, weakest first. A caller that has already read which those are passes them."""
    won = set(Star.objects.filter(user_id=user_id).values_list("bot", "feat").distinct()) if user_id else ()
    return [
        Rung(level, frozenset(feat for bot, feat in won if bot == level.key))
        for level in (on_duty().values() if bots is None else bots)
    ]


def next_rung(rungs: Sequence[Rung]) -> Rung | None:
    """The one above the strongest that was beaten. At the top, the weakest that has a star left to give."""
    above = max((at + 1 for at, rung in enumerate(rungs) if rung.feats), default=0)
    unfinished = (rung for rung in rungs if len(rung.feats) < len(Star.Feat))
    return rungs[above] if above < len(rungs) else next(unfinished, None)


def equal_of(piles: Sequence[Pile], among: Iterable[Level]) -> Level | None:
    """The bot whose mean slap is nearest to that of these whole piles, in which a miss is a slow slap."""
    if not piles:
        return None
    usual = mean((pile.slap.score if pile.slap else MISS_MS) / EFFORT[pile.pattern] for pile in piles)
    return min(among, key=lambda level: abs(level.reaction - usual), default=None)


def length_of(match: Match) -> str | None:
    """None if house rules gave it a length of its own."""
    setup = msgspec.convert(match.setup, Setup)
    return next((name for name, usual in by_length(setup).items() if usual == setup), None)


def _is_standard(match: Match, events: Sequence[ReplayEvent]) -> bool:
    """House rules or a handicap could make any bot easy."""
    is_usual_length = match.rated or length_of(match) is not None
    has_handicap = any(any(event.handicaps) for event in events if isinstance(event, Dealt))
    return (
        is_usual_length
        and set(match.setup["rules"]["patterns"]) >= set(CLASSIC.patterns)
        and not has_handicap
    )


@receiver(sources.played)
def _award(match: Match, players: Sequence[MatchPlayer], events: Sequence[ReplayEvent], **_: Any) -> None:
    if sorted(bool(player.bot) for player in players) != [False, True]:
        return
    person, bot = sorted(players, key=lambda player: player.bot)
    has_bot_failed = events[-1].ending.bots_failed  # type: ignore[union-attr]
    if (
        person.user_id
        and person.place == 1
        and not (bot.left or has_bot_failed)
        and _is_standard(match, events)
    ):
        earned = {
            Star.Feat.WIN: True,
            Star.Feat.CLEAN: not person.false_slaps,
            Star.Feat.WIDE: person.slaps_won >= 2 * max(bot.slaps_won, 1),
        }
        Star.objects.bulk_create(
            Star(user_id=person.user_id, bot=bot.bot, feat=feat, match=match)
            for feat in earned
            if earned[feat]
        )


@receiver(sources.struck)
def _take_back(match: Match, **_: Any) -> None:
    Star.objects.filter(match=match).delete()
