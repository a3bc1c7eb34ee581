"""The replay's format."""

from msgspec import Struct

from games.referee.events import ReplayEvent
from games.referee.setup import Kind, Setup
from games.rules.deal import Deal

FORMAT = 1


class ReplayFile(Struct):
    """Everything that viewers were shown, with the deal that they were not. It names seats, never people."""

    format: int
    match: str
    kind: Kind
    setup: Setup
    deal: Deal
    bots: tuple[str | None, ...]  # for each seat, its bot's level
    events: list[ReplayEvent]
