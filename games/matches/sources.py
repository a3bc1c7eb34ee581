"""Where matches come from. A source chooses their policy and set-up, and hears how each one ended."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.dispatch import Signal
from msgspec.structs import replace

from games.models import Match, MatchPlayer, Pool
from games.referee.public import Ending
from games.referee.setup import PRIVATE_POLICY, Kind, Pace, Policy, Setup
from games.referee.table import Table
from games.rules.house import CLASSIC, RANKED, SPRINT, Rules


@dataclass(frozen=True)
class Source:
    """Each handler runs once for a match, inside the transaction that ends it. If it raises, nothing has
    happened, and the ending is tried again."""

    name: str  # stored with each match and table, so it never changes
    kind: Kind  # what frames, the API and badges call its matches
    policy: Policy
    # Given the players in order of seat. It may change their fields, which are saved afterwards.
    on_finish: Callable[[Match, Sequence[MatchPlayer], Ending], None] | None = None
    # A match that had a result has been voided.
    on_strike: Callable[[Match], None] | None = None
    # For its `kept` tables: whether a user, or a visitor, may watch and sit at the one with this code.
    admits: Callable[[str, int | None], bool] | None = None
    # Its players may be on any page when it deals, and have to be called to the table.
    calls_players: bool = False
    # False where another player's device takes part in timing a slap, so that it is evidence against nobody.
    keeps_reflexes: bool = True


# For those who hear of every match, whatever its source.
# The users in `user_ids` have been dealt in, and their tables are open.
dealt = Signal()
# `table` has been listed or unlisted, or it is `kept` and its room has changed. It is sent from a task.
changed = Signal()
# The rest are sent inside the transaction. The match of `user_ids` has ended, in whatever way.
ended = Signal()
# A match has a result. It carries `match`, `players`, `events` and the `reflexes` that were kept.
played = Signal()
# The result of `match` has been voided.
struck = Signal()

_sources: dict[str, Source] = {}


def register(source: Source) -> Source:
    """Call it from a module that the app's `ready` imports, so that every process knows the source."""
    if _sources.setdefault(source.name, source) is not source:
        raise ValueError(f"There is already a source named {source.name}.")
    return source


def named(name: str) -> Source:
    return _sources[name]


def calling() -> list[str]:
    return [name for name, source in _sources.items() if source.calls_players]


def admits(table: Table, user_id: int | None) -> bool:
    if not table.kept:
        return True
    source = _sources.get(table.source)
    return bool(source and source.admits and source.admits(table.code, user_id))


LOBBY = register(Source("lobby", "private", PRIVATE_POLICY))
BOT = register(Source("bot", "private", PRIVATE_POLICY))
DEVICE = register(Source("device", "private", PRIVATE_POLICY))
SCREEN = register(Source("screen", "private", PRIVATE_POLICY, keeps_reflexes=False))


def setup(rules: Rules = CLASSIC, pace: Pace = "normal", turn_ms: int | None = None) -> Setup:
    """With the timings that this site is configured for."""
    return Setup(rules, pace, settings.PACES_MS[pace], turn_ms or settings.TURN_MS, settings.COUNTDOWN_MS)


def ranked_setup(pool: str = Pool.DUEL) -> Setup:
    rules = SPRINT if pool == Pool.SPRINT else RANKED
    return setup(replace(rules, limit=settings.RANKED_LIMIT or rules.limit))
