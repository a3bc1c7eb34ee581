"""Tells who really played a match, from its events."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from games.referee.events import CardLaid, Over, PileTaken, ReplayEvent, SeatLeft
from games.referee.public import Board

# "" means that the seat played. "early" and "behind" did not, and "behind" was losing when it gave up.
Absence = Literal["", "early", "behind"]

OWN_MOVES = 10  # whoever has made this many flips and good slaps has played, however the game ended
CARDS_BEHIND = 5  # one challenge can cost four


def absences(events: Sequence[ReplayEvent]) -> list[Absence]:
    """For each seat of a match that is over. One who stays has played if they slapped or mostly flipped."""
    over = events[-1]
    assert isinstance(over, Over)
    flips = Counter((event.seat, event.auto) for event in events if isinstance(event, CardLaid))
    slaps = Counter(
        slap.seat for event in events if isinstance(event, PileTaken) for slap in event.taking.slaps
    )
    left_at = {event.seat: event.board for event in events if isinstance(event, SeatLeft)}

    def absence(seat: int) -> Absence:
        own, for_them = flips[seat, False], flips[seat, True]
        if own + slaps[seat] >= OWN_MOVES or (seat not in left_at and (slaps[seat] or own >= for_them)):
            return ""
        return "behind" if _is_behind(left_at.get(seat, over.board), seat) else "early"

    return list(map(absence, range(len(over.board.counts))))


def _is_behind(board: Board, seat: int) -> bool:
    if board.points and board.points[seat] != max(board.points):
        return True
    return max(board.counts) - board.counts[seat] >= CARDS_BEHIND or not board.counts[seat]
