"""Decides who plays whom, in one wave over the queue."""

import math
from array import array
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

FIRST_REACH = 50  # rating points
REACH_PER_SECOND = 100
FRONT_REACH = 500  # extra, for someone who has already sat through a match that was called off
FRONT_MS = 10**9  # longer than anybody waits
POINTS_PER_SECOND = 10  # how much closer an opponent counts for each second that they have waited
LULL_MS = 1000  # with no arrival for this long, nobody better is expected
NEIGHBOURS = 6  # considered on each side by rating: enough to get past three rivals and still fill a table


class Waiting(NamedTuple):
    user_id: int
    rating: int
    waited_ms: int
    people_only: bool = False
    at_front: bool = False
    rivals: Collection[int] = ()  # whom they have blocked, or would meet for a third game in a row


def precedence(player: Waiting) -> int:
    """The lowest goes first. One number sorts several times faster than a pair would."""
    return -player.waited_ms - FRONT_MS * player.at_front


def pair(queue: Sequence[Waiting], seats: int, bot_after_ms: int) -> list[list[Waiting]]:
    """Tables of people, in the order that they chose. One short of `seats` is to be filled with bots."""
    ordered = sorted(queue, key=precedence)
    if len(ordered) == seats and all(player.waited_ms >= LULL_MS for player in ordered):
        return [ordered]
    line, tables = _Line(ordered), list[list[Waiting]]()
    for player, place in zip(ordered, line.places, strict=True):
        if line.is_seated[place]:
            continue
        reach = _reach(player, bot_after_ms)
        places = line.best_table(place, seats, reach)
        table = [line.players[other] for other in places]
        if len(table) < seats or any(abs(other.rating - player.rating) > reach for other in table):
            continue
        # Rivals sit together only as the last people left, after a lull has brought nobody else.
        if any(_has_rival(other, table) for other in table) and (tables or player.waited_ms < LULL_MS):
            continue
        tables.append(table)
        for other in places:
            line.seat(other)
    left = [line.players[place] for place in line.places if not line.is_seated[place]]
    willing = [player for player in left if not player.people_only]
    if len(left) < seats and any(player.waited_ms >= bot_after_ms for player in willing):
        tables.append(willing)
    return tables


def _reach(player: Waiting, bot_after_ms: int) -> float:
    if player.waited_ms >= bot_after_ms:
        return math.inf  # any person is better than a bot
    return FIRST_REACH + REACH_PER_SECOND * player.waited_ms / 1000 + FRONT_REACH * player.at_front


def _has_rival(player: Waiting, table: Sequence[Waiting]) -> bool:
    return any(other.user_id in player.rivals or player.user_id in other.rivals for other in table)


class _Line:
    """The unseated players in order of rating, linked so that removing one takes constant time.

    A player is known by their place in it. The figures are in arrays because a long queue is visited in no
    order, and reading them from each player would miss the processor's cache every time.
    """

    def __init__(self, players: Sequence[Waiting]) -> None:
        ratings = [player.rating for player in players]
        order = sorted(range(len(players)), key=ratings.__getitem__)
        self.players = [players[number] for number in order]
        self.places = array("i", sorted(range(len(order)), key=order.__getitem__))  # in the order given
        self.is_seated = bytearray(len(players))
        self.ratings = array("i", sorted(ratings))
        self._waits = array("q", [player.waited_ms for player in self.players])
        # The final item of each array of links stands for "nobody", at either end of the line.
        self._nobody = len(players)
        self._below = array("i", [self._nobody, *range(len(players))])
        self._above = array("i", [*range(1, len(players) + 1), 0])

    def best_table(self, place: int, seats: int, reach: float) -> list[int]:
        """The best table for the player at `place`.

        It includes a rival, or somebody out of reach, only if nobody else is nearby.
        """

        def drawbacks(other: int) -> tuple[bool, float]:
            gap = abs(self.ratings[other] - self.ratings[place])
            return gap > reach, gap - POINTS_PER_SECOND * self._waits[other] / 1000

        table, rivals = [place], list[int]()
        for other in sorted(self._around(place), key=drawbacks):
            is_rival = _has_rival(self.players[other], [self.players[seated] for seated in table])
            (rivals if is_rival else table).append(other)
            if len(table) == seats:
                break
        return (table + rivals)[:seats]

    def seat(self, place: int) -> None:
        self.is_seated[place] = True
        below, above = self._below[place], self._above[place]
        self._above[below], self._below[above] = above, below

    def _around(self, place: int) -> Iterator[int]:
        for links in (self._above, self._below):
            other = place
            for _ in range(NEIGHBOURS):
                other = links[other]
                if other == self._nobody:
                    break
                yield other
