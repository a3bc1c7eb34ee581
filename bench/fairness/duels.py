"""Duels between a player next door and a distant one, whose true reactions are known."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bench import hosting
from bench.line import Frame
from bench.players import Player, later
from games.bots.decisions import reaction
from games.rules.patterns import PATTERNS

NEAR, FAR = 0, 1
MEAN_REACTION = 330
SLOWEST = 450  # so that every slap is inside the blitz window
# Every pattern is on, so that a race comes every few cards.
RULES = {"patterns": PATTERNS, "limit": 60}


class Case(NamedTuple):
    """How the distant player differs. Times are in ms."""

    lag: int
    faster_by: int | None = None  # None draws both reactions from one distribution
    claims_zero: bool = False
    delays_probes: int = 0
    shaves_claims: bool = False  # by as much as it delays its probes
    fixed_reaction: int | None = None
    is_unopposed: bool = False  # the near player misses every pattern, and covers it as soon as it may
    pace: str = "blitz"
    cards: int = 60


@dataclass
class Race:
    reactions: tuple[float, float]
    slaps: dict[int, Frame] = field(default_factory=dict)  # as the server scored them, by seat
    began: float = field(default_factory=time.monotonic)
    sent: dict[int, float] = field(default_factory=dict)
    late_by: dict[int, float] = field(default_factory=dict)  # ms for which the generator held each slap back
    winner: int | None = None
    verdict_wait: float = 0.0  # ms from sending the winning slap to receiving the verdict


@dataclass
class Tally:
    case: Case
    races: list[Race] = field(default_factory=list)
    penalties: int = 0
    too_slow: int = 0
    distant_players: list[str] = field(default_factory=list)

    def draw(self) -> Race:
        near, far = (
            min(reaction(MEAN_REACTION, _rng) + _rng.random(), SLOWEST + _rng.random()) for _ in "nf"
        )
        if self.case.faster_by is not None:
            far = near - self.case.faster_by
        return Race((near, self.case.fixed_reaction or far))

    def count(self, frame: Frame, match: object, races: "Races") -> Race | None:
        """Returns the race that this frame decides, if any."""
        self.penalties += frame["type"] == "false_slap"
        self.too_slow += frame["type"] == "too_slow"
        slaps = [frame["slap"]] if "slap" in frame else frame.get("taking", {}).get("slaps", [])
        for slap in slaps:
            if race := races.get((match, slap["card"])):
                race.slaps[slap["seat"]] = slap
        if frame["type"] == "taken" and slaps and (race := races.get((match, frame["taking"]["card"]))):
            race.winner = frame["taking"]["seat"]
            return race
        return None


Races = dict[tuple[object, int], Race]  # by match and card


_rng = random.Random()


class Racer(Player):
    """Slaps every pattern and nothing else. The near one also keeps the tally."""

    def __init__(self, url: str, session: str, tally: Tally, races: Races) -> None:
        super().__init__(url, session)
        self._tally, self._races = tally, races

    def answer(self, probe: str) -> None:
        if self.seat == FAR and self._tally.case.delays_probes:
            later(self._tally.case.delays_probes, partial(super().answer, probe))
        else:
            super().answer(probe)

    def see(self, frame: Frame) -> None:
        if frame["type"] == "card" and self.patterns():
            self._race()
        if "board" in frame:
            self.flip_if_turn()
        if self.seat == NEAR and (race := self._tally.count(frame, self.match, self._races)):
            winner = race.winner or NEAR
            race.verdict_wait = (time.monotonic() - race.sent[winner]) * 1000 - race.late_by.get(winner, 0)

    def _race(self) -> None:
        case, seat = self._tally.case, self.seat or NEAR
        if (card := (self.match, self.board["laid"])) not in self._races:
            self._races[card] = self._tally.draw()
            self._tally.races.append(self._races[card])
        if seat == NEAR and case.is_unopposed:
            return
        race = self._races[card]
        claim = true = race.reactions[seat]
        if seat == FAR and case.claims_zero:
            claim = 0
        elif seat == FAR and case.shaves_claims:
            claim = max(0, true - case.delays_probes)
        self.slap_after(true, claim)
        race.sent[seat] = due = time.monotonic() + true / 1000
        later(true, lambda: race.late_by.update({seat: (time.monotonic() - due) * 1000}))


async def sit_down(tally: Tally, urls: tuple[str, str], sessions: Iterator[str]) -> tuple[Racer, Racer]:
    races: Races = {}
    near, far = (Racer(url, next(sessions), tally, races) for url in urls)
    await hosting.gather_table((near, far), RULES | {"limit": tally.case.cards}, tally.case.pace)
    tally.distant_players.append(far.me or "")
    return near, far


async def play(tally: Tally, players: Sequence[Player], races: int) -> None:
    """Play whole games until the case has this many races. The first of the players hosts."""
    host = players[0]
    await asyncio.sleep(_rng.uniform(0, 3))
    while len(tally.races) < races:
        await hosting.start(host)
        await host.until(lambda: host.is_over)
    for player in players:
        player.line.close()
