"""Twenty tables of players who behave as a browser does, and remember all that they see."""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from bench import hosting
from bench.line import FAILURES, Frame
from bench.players import Player, later
from games.sockets.protocol import Close

RANKED_PLAYERS = 29  # an odd number, so that one of them meets a bot
PRIVATE_TABLES = 6
SIZE = RANKED_PLAYERS + 2 * PRIVATE_TABLES
_RETRY = 0.25  # seconds
_RESEND_MS = 500
_NOT_IN_REPLAYS = {"room", "reopened", "recorded", "not_started", "reaction"}
_TABLE_GONE = {Close.NO_TABLE, Close.GAME_LOST}


@dataclass
class Sightings:
    """Times are seconds on the monotonic clock."""

    events: dict[str, list[Frame]] = field(default_factory=lambda: defaultdict(list))  # by match
    endings: set[str] = field(default_factory=set)
    paused: set[str] = field(default_factory=set)  # resumed with a countdown
    told_lost: set[str] = field(default_factory=set)
    bot_cards: int = 0  # laid by a bot itself, and so by way of a worker
    drops: int = 0
    # For each dropped connection in mid-game: when, and when that player next saw a card or the end.
    gaps: list[tuple[float, float]] = field(default_factory=list)

    def running(self) -> set[str]:
        return self.events.keys() - self.endings

    def begun(self) -> set[str]:
        """The running games that are past their opening countdown."""
        return {
            match
            for match in self.running()
            if any(each["type"] == "go" for each in self.events[match].copy())
        }

    def forget_last_fault(self) -> None:
        self.paused, self.drops, self.gaps = set(), 0, []


class Regular(Player):
    def __init__(self, url: str, session: str, crowd: "Crowd") -> None:
        super().__init__(url, session)
        self._crowd = crowd
        self._table: str | None = None
        self._dropped_at: float | None = None

    def see(self, frame: Frame) -> None:
        kind, sightings = frame["type"], self._crowd.sightings
        if kind == "matched":
            self._table = frame["table"]
        if not self.match:
            return
        seen = sightings.events[self.match]
        if "seq" in frame and kind not in _NOT_IN_REPLAYS:
            seen.append(frame)
        if self.is_over:
            sightings.endings.add(self.match)
        countdown = (frame["view"]["match"] if kind == "snapshot" else frame).get("countdown")
        if countdown and countdown["cause"] == "outage":
            sightings.paused.add(self.match)
        if self._dropped_at and (kind == "card" or self.is_over):
            sightings.gaps.append((self._dropped_at, time.monotonic()))
            self._dropped_at = None
        if kind == "card" and not frame["auto"] and self.room["seats"][frame["seat"]]["bot"]:
            sightings.bot_cards += 1
        if kind == "card" and random.random() < (0.9 if self.patterns() else 0.02):
            self.slap_after(random.uniform(100, 240))
        if "board" in frame or kind == "snapshot":
            self.flip_if_turn()
        elif kind == "error" and frame["code"] == "unavailable":
            later(_RESEND_MS, self.flip_if_turn)

    async def _stay(self, path: str, *, is_open: bool = False) -> None:
        """Reconnect whenever the socket drops, until the server says that there is no use."""
        while True:
            with suppress(*FAILURES):
                if not is_open:
                    await self.connect(path)
                code = await asyncio.shield(self.line.closed)
                if code in _TABLE_GONE and self.match and not self.is_over:
                    self._crowd.sightings.told_lost.add(self.match)
                if code in _TABLE_GONE or (code == Close.DONE and "queue" in path):
                    return
            if self.match and not self.is_over and not self._dropped_at:
                self._dropped_at = time.monotonic()
                self._crowd.sightings.drops += 1
            is_open = False
            await asyncio.sleep(_RETRY)

    def stay(self, path: str, *, is_open: bool = False) -> asyncio.Task[None]:
        staying = asyncio.create_task(self._stay(path, is_open=is_open))
        staying.add_done_callback(lambda _: self.line.close())
        return staying

    async def play_ranked(self) -> None:
        await asyncio.sleep(random.uniform(0, 4))
        while not self._crowd.is_leaving:
            self._table, self.match, self.is_over, self._dropped_at = None, None, False, None
            await self._stay("/ws/queue/")
            staying = self.stay(f"/ws/t/{self._table}/")
            ending = asyncio.create_task(self.until(lambda: self.is_over))
            await asyncio.wait((staying, ending), return_when=asyncio.FIRST_COMPLETED)
            await _end(staying, ending)


async def _end(*tasks: asyncio.Task[None]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


class Crowd:
    def __init__(self, url: str, sessions: list[str]) -> None:
        self.sightings = Sightings()
        self.is_leaving = False
        self._url, self._sessions = url, sessions
        self._gathered = 0

    async def play(self) -> None:
        """Game after game, until `is_leaving` is set and the last have ended."""
        ranked, friends = self._sessions[:RANKED_PLAYERS], self._sessions[RANKED_PLAYERS:]
        await asyncio.gather(
            *(Regular(self._url, session, self).play_ranked() for session in ranked),
            *(self._play_privately(friends[number::PRIVATE_TABLES]) for number in range(PRIVATE_TABLES)),
        )

    async def until_tables(self, count: int) -> None:
        """Returns once this many games are running, the private ones among them, and a quarter have begun.

        After a long fault they are all dealt at once, and the next fault would then interrupt no play.
        """
        seen = self.sightings
        while (  # noqa: ASYNC110
            self._gathered < PRIVATE_TABLES or len(seen.running()) < count or len(seen.begun()) < count / 4
        ):
            await asyncio.sleep(0.05)

    async def _play_privately(self, sessions: list[str]) -> None:
        """Two people and two bots, who make a new table if theirs is lost."""
        while not self.is_leaving:
            host, _ = players = [Regular(self._url, session, self) for session in sessions]
            code = await hosting.gather_table(players, {"limit": 40}, "normal", ("zap", "rook"))
            self._gathered += 1
            staying = [player.stay(f"/ws/t/{code}/", is_open=True) for player in players]
            while not all(task.done() for task in staying):
                if (host.match is None or host.is_over) and not host.room["starting"]:
                    if self.is_leaving:
                        break
                    host.line.send("start", after=host.match)
                    await asyncio.sleep(1)  # so as not to leave a game that is being dealt
                await asyncio.sleep(0.5)
            await _end(*staying)
