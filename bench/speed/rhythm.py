"""Plays one table to a fixed beat, whichever server it is at."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from bench.line import Frame
from games.rules.house import CLASSIC
from games.rules.patterns import patterns_on

SEATS = 4


class Beat(NamedTuple):
    """In seconds."""

    card: float  # a little over the pace, so that no flip has to wait for it
    slap: float  # from a pattern's flip to its slaps


BLITZ = Beat(card=0.55, slap=0.3)


class Seat(Protocol):
    def flip(self) -> None: ...
    def slap(self, reaction: float) -> None: ...
    def collect(self) -> None:
        """Ask for a pile that is due, if the server does not hand it over by itself."""


@dataclass
class Log:
    """What all tables did since `restart`. Times are in ms."""

    latencies: list[float] = field(default_factory=list)
    tardiness: list[float] = field(default_factory=list)  # how late the generator's own timers ran
    cards: int = 0
    failures: int = 0  # commands that were refused, and flips that the server had to make itself
    is_settling: bool = False  # a table that falls behind while others are being set up may start afresh
    awaited: dict[object, float] = field(default_factory=dict)  # the commands not yet seen by all, and when

    def restart(self) -> None:
        self.latencies, self.tardiness, self.cards, self.failures = [], [], 0, 0


class Rhythm:
    """A command is timed until the last seat has its result.

    Each is due at a time fixed by the beat alone. If the server has not yet answered the one before, the
    command goes out as soon as it can, and the time since it was due counts against the server. The time
    for which the pace holds a flip back does not.
    """

    def __init__(self, seats: Sequence[Seat], log: Log, beat: Beat = BLITZ) -> None:
        self.is_stopped = False
        self._seats, self._log, self._beat = seats, log, beat
        self._arrivals: dict[tuple[int, int], int] = {}
        self._board: Frame = {}
        self._due = self._free_at = 0.0

    def begin(self, board: Frame) -> None:
        self._arrivals.clear()
        self._board, self._due = board, time.monotonic() + random.uniform(0, self._beat.card)
        self._plan(self._flip, 0)

    def receive(self, board: Frame, free_at: float = 0) -> None:
        """Call it for each seat that hears of a card or a taking. The pace holds flips until `free_at`."""
        move = board["laid"], board["piles"]
        self._arrivals[move] = heard = self._arrivals.get(move, 0) + 1
        if heard < len(self._seats):
            return
        del self._arrivals[move]
        if (sent := self._log.awaited.pop(self, None)) is not None:
            self._log.latencies.append((time.monotonic() - sent) * 1000)
        now, next_flip = time.monotonic(), self._due + self._beat.card * (1 if board["pile"] else 2)
        if self._log.is_settling and max(free_at, now) > next_flip:
            self._due = now + random.uniform(0, self._beat.card)
        self._board, self._free_at = board, free_at
        if not board["pile"]:
            self._plan(self._flip, 2 * self._beat.card)  # the table rests for a pace
            return
        self._log.cards += 1
        if patterns_on(board["pile"], CLASSIC.patterns):
            self._plan(self._slap, self._beat.slap, is_beat=False)
        elif board["due"] is not None:
            self._plan(self._collect, self._beat.card, is_beat=False)
        else:
            self._plan(self._flip, self._beat.card)

    def fail(self) -> None:
        self._log.failures += 1

    def _plan(self, act: Callable[[], bool], after: float, *, is_beat: bool = True) -> None:
        due = self._due + after
        if is_beat:
            self._due = due
        wait = due - time.monotonic()
        asyncio.get_running_loop().call_later(max(wait, 0), self._act, act, due, wait > 0)

    def _act(self, act: Callable[[], bool], due: float, was_in_time: bool) -> None:
        now = time.monotonic()
        if not self.is_stopped and act():
            sent = now if was_in_time else due
            self._log.awaited[self] = max(sent, self._free_at) if act == self._flip else sent
            if was_in_time:
                self._log.tardiness.append((now - due) * 1000)

    def _flip(self) -> bool:
        if self._board["turn"] is None:
            return False
        self._seats[self._board["turn"]].flip()
        return True

    def _slap(self) -> bool:
        """All at once, so that the race has nobody to wait for. The shortest hand wins, and games go on."""
        counts = self._board["counts"]
        for place, seat in enumerate(sorted(range(len(self._seats)), key=counts.__getitem__)):
            self._seats[seat].slap(max(self._beat.slap * 1000 - 20, 0) + place)
        return True

    def _collect(self) -> bool:
        """Not timed, since the rules make a due pile wait."""
        if self._board["due"] is not None:
            self._seats[self._board["due"]].collect()
        return False
