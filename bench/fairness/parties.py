"""Races in front of a screen, between a buzzer on good Wi-Fi and a rival who differs in some way."""

import asyncio
import random
import time
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal, NamedTuple

from bench import hosting
from bench.fairness.duels import FAR, NEAR, RULES, Races, Tally
from bench.fairness.proxy import Link
from bench.line import Frame
from bench.players import Player, later
from tests.harness.clients import create_table

GOOD_WIFI, DOZING_WIFI, DISTANT = Link(4), Link(4, dozes=True), Link(150)
FRAME = 1000 / 60
DRIFT = 1e-4  # how much faster or slower than true a device's clock may run
JUMP = 5000  # ms
WHOLE_WINDOW = (120, 490)  # reactions, in ms, at a pace of 500


class Party(NamedTuple):
    """Everything but `screen` is the rival's."""

    link: Link = GOOD_WIFI
    faster_by: int | None = None  # ms; None draws both reactions from one distribution
    screen: Link = GOOD_WIFI
    is_elsewhere: bool = False  # so it draws the cards itself, and slaps in the ordinary way
    uses_whole_window: bool = False
    fault: Literal["", "jumps", "backdates", "skews"] = ""


def _now() -> float:
    return time.monotonic() * 1000


class Device(Player):
    """Has a clock of its own, which it reads for every probe."""

    def __init__(self, url: str, session: str) -> None:
        super().__init__(url, session)
        self._ahead, self._rate = random.uniform(-1e6, 1e6), 1 + random.uniform(-DRIFT, DRIFT)

    def clock(self, true: float) -> float:
        return true * self._rate + self._ahead

    def answer(self, probe: str) -> None:
        self.line.send("pong", probe=probe, time=self.clock(_now()))


class Buzzer(Device):
    def __init__(self, url: str, session: str, fault: str = "") -> None:
        super().__init__(url, session)
        self._fault = fault

    def answer(self, probe: str) -> None:
        """A skewed clock reads later in its answers than in its presses, by just enough to be believed."""
        self.line.send("pong", probe=probe, time=self.clock(_now()) + (25 if self._fault == "skews" else 0))

    def press(self, at: float) -> None:
        if self._fault == "jumps" and random.random() < 0.3:
            self._ahead += random.uniform(-JUMP, JUMP)
        claim = self.clock(at) - (JUMP if self._fault == "backdates" else 0)
        self.line.send("buzz", match=self.match, time=claim)


class Table:
    """Draws the reactions to each pattern once, for whichever device asks first."""

    def __init__(self, party: Party, tally: Tally) -> None:
        self.party, self.tally = party, tally
        self.races: Races = {}

    def reaction(self, seat: int, seen_by: Player) -> float:
        if (card := (seen_by.match, seen_by.board["laid"])) not in self.races:
            self.races[card] = race = self.tally.draw()
            if self.party.uses_whole_window:
                near = random.uniform(*WHOLE_WINDOW)
                race.reactions = near, near - (self.party.faster_by or 0)
            self.tally.races.append(race)
        return self.races[card].reactions[seat]


class Elsewhere(Player):
    def __init__(self, url: str, session: str, table: Table) -> None:
        super().__init__(url, session)
        self._table = table

    def see(self, frame: Frame) -> None:
        if frame["type"] == "card" and self.patterns():
            self.slap_after(self._table.reaction(FAR, self))


class Screen(Device):
    """Draws each card in its next frame. The room reacts to that, and never to its own sockets."""

    def __init__(self, url: str, session: str, table: Table, buzzers: Mapping[int, Buzzer]) -> None:
        super().__init__(url, session)
        self._table, self._buzzers = table, buzzers

    def see(self, frame: Frame) -> None:
        self._table.tally.count(frame, self.match, self._table.races)
        if frame["type"] not in ("card", "paused"):
            return
        drawn = _now() + (wait := random.uniform(0, FRAME))
        report = {"match": self.match, "card": self.board["laid"], "time": self.clock(drawn)}
        later(wait, partial(self.line.send, "drew", **report))
        if frame["type"] == "card" and self.patterns():
            for seat, buzzer in self._buzzers.items():
                reaction = self._table.reaction(seat, self)
                later(wait + reaction, partial(buzzer.press, drawn + reaction))


async def sit_down(
    party: Party, tally: Tally, urls: tuple[Mapping[Link, str], Mapping[Link, str]], sessions: Iterator[str]
) -> list[Player]:
    """The screen is on one web process, and the players are on the other. Returns it first."""
    table, (screens, phones) = Table(party, tally), urls
    buzzers = {NEAR: Buzzer(phones[GOOD_WIFI], next(sessions))}
    rival: Player
    if party.is_elsewhere:
        rival = Elsewhere(phones[party.link], next(sessions), table)
    else:
        rival = buzzers[FAR] = Buzzer(phones[party.link], next(sessions), party.fault)
    screen = Screen(screens[party.screen], next(sessions), table, buzzers)
    async with asyncio.timeout(hosting.PATIENCE):
        code = await asyncio.to_thread(
            create_table, screen.url, screen.session, "screen", X_Forwarded_For=screen.address
        )
        await screen.connect(f"/ws/t/{code}/?screen=true")
        screen.line.send("configure", rules=RULES, pace="blitz", turn_ms=5000)
        for player in (buzzers[NEAR], rival):
            await hosting.sit(player, code)
        await screen.until(lambda: len(screen.room["seats"]) == 2)
    return [screen, buzzers[NEAR], rival]
