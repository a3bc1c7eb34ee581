"""What a table has agreed on before a match."""

from typing import Literal

from msgspec import Struct

from games.rules.house import Rules

Pace = Literal["relaxed", "normal", "blitz"]
Kind = Literal["ranked", "private"]


class Setup(Struct, frozen=True):
    rules: Rules
    pace: Pace
    pace_ms: int
    turn_ms: int
    countdown_ms: int
