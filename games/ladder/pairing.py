"""Decides who plays whom, in one wave over the queue."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

FIRST_REACH = 50  # rating points
REACH_PER_SECOND = 100
FRONT_REACH = 500  # extra, for someone who has already sat through a match that was called off
POINTS_PER_SECOND = 10  # how much closer an opponent counts for each second that they have waited
LULL_MS = 1000  # with no arrival for this long, nobody better is expected
NEIGHBOURS = 6  # considered on each side by rating: enough to get past three rivals and still fill a table


class Waiting(NamedTuple):
    user_id: int
    rating: int
    waited_ms: int
    people_only: bool = False
    at_front: bool = False
    rivals: Collection[int] = ()  # whom this would be a third game in a row with


def precedence(player: Waiting) -> tuple[bool, int]:
    return not player.at_front, -player.waited_ms


def pair(queue: Sequence[Waiting], seats: int, bot_after_ms: int) -> list[list[Waiting]]:
    """Tables of people, in the order that they chose. One short of `seats` is to be filled with bots."""
    ordered = sorted(queue, key=precedence)
    if len(ordered) == seats and all(player.waited_ms >= LULL_MS for player in ordered):
        return [ordered]
    line, tables = _Line(ordered), list[list[Waiting]]()
    for player in ordered:
        if player not in line:
            continue
        reach = _reach(player, bot_after_ms)
        table = _best_table(player, list(line.around(player)), seats, reach)
        if len(table) < seats or any(abs(other.rating - player.rating) > reach for other in table):
            continue
        # Rivals sit together only as the last people left, after a lull has brought nobody else.
        if any(_has_rival(other, table) for other in table) and (tables or player.waited_ms < LULL_MS):
            continue
        tables.append(table)
        for seated in table:
            line.remove(seated)
    left = [player for player in ordered if player in line]
    willing = [player for player in left if not player.people_only]
    if len(left) < seats and any(player.waited_ms >= bot_after_ms for player in willing):
        tables.append(willing)
    return tables


def _reach(player: Waiting, bot_after_ms: int) -> float:
    if player.waited_ms >= bot_after_ms:
        return math.inf  # any person is better than a bot
    return FIRST_REACH + REACH_PER_SECOND * player.waited_ms / 1000 + FRONT_REACH * player.at_front


def _best_table(player: Waiting, nearby: list[Waiting], seats: int, reach: float) -> list[Waiting]:
    table = [player]

    def drawbacks(other: Waiting) -> tuple[bool, bool, float]:
        gap = abs(other.rating - player.rating)
        return _has_rival(other, table), gap > reach, gap - POINTS_PER_SECOND * other.waited_ms / 1000

    while nearby and len(table) < seats:
        table.append(min(nearby, key=drawbacks))
        nearby.remove(table[-1])
    return table


def _has_rival(player: Waiting, table: Sequence[Waiting]) -> bool:
    return any(other.user_id in player.rivals or player.user_id in other.rivals for other in table)


class _Line:
    """The unseated players in order of rating, linked so that removing one takes constant time."""

    def __init__(self, players: Sequence[Waiting]) -> None:
        self._players = sorted(players, key=lambda player: player.rating)
        self._places = {player.user_id: place for place, player in enumerate(self._players)}
        # The final item of each list stands for "nobody", at either end of the line.
        self._nobody = len(players)
        self._below = [self._nobody, *range(len(players))]
        self._above = [*range(1, len(players) + 1), 0]

    def __contains__(self, player: Waiting) -> bool:
        return player.user_id in self._places

    def around(self, player: Waiting) -> Iterator[Waiting]:
        for links in (self._above, self._below):
            place = self._places[player.user_id]
            for _ in range(NEIGHBOURS):
                place = links[place]
                if place == self._nobody:
                    break
                yield self._players[place]

    def remove(self, player: Waiting) -> None:
        place = self._places.pop(player.user_id)
        below, above = self._below[place], self._above[place]
        self._above[below], self._below[above] = above, below
