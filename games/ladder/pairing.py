"""Decides who plays whom, in one wave over the queue."""

from collections.abc import Sequence
from typing import NamedTuple


class Waiting(NamedTuple):
    user_id: int
    rating: int
    waited_ms: int


def pair(queue: Sequence[Waiting], seats: int, bot_after_ms: int) -> list[list[Waiting]]:
    """Tables of people, longest wait first. One that is short of `seats` is to be filled with bots."""
    ordered = sorted(queue, key=lambda player: -player.waited_ms)
    tables = [ordered[start : start + seats] for start in range(0, len(ordered), seats)]
    return [table for table in tables if len(table) == seats or table[0].waited_ms >= bot_after_ms]
