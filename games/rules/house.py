"""The house rules that a table chooses."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, structs

from games.rules.patterns import PATTERNS, Pattern

MIN_SEATS: Final = 2
MAX_SEATS: Final = 10
MAX_BURN: Final = 5
MAX_LIMIT: Final = 20_000  # flips; also the limit of a game that sets none
MAX_TARGET: Final = 50  # points

Direction = Literal["clockwise", "counterclockwise"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are Classic. Decoding checks every value; calling the class does not."""

    patterns: tuple[Pattern, ...] = ("pair", "sandwich", "marriage", "affair")
    direction: Direction = "clockwise"
    burn: Annotated[int, Meta(ge=0, le=MAX_BURN)] = 1
    win_back: bool = True
    slap_in: bool = True
    limit: Annotated[int, Meta(ge=1, le=MAX_LIMIT)] | None = None
    decks: Annotated[int, Meta(ge=1, le=2)] = 1
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None  # None: no points are counted

    def __post_init__(self) -> None:
        # Repeats mean nothing, and in a file or a stored table thousands of them would slow every card.
        structs.force_setattr(self, "patterns", tuple(dict.fromkeys(self.patterns)))


CLASSIC: Final = Rules()
RANKED: Final = Rules(burn=2, win_back=False, limit=500)
PARTY: Final = Rules(patterns=tuple(name for name in PATTERNS if name != "flush"), limit=300)
SPRINT: Final = Rules(burn=2, win_back=False, limit=200, target=7)
PRESETS: Final[dict[str, Rules]] = {"classic": CLASSIC, "ranked": RANKED, "party": PARTY, "sprint": SPRINT}
