"""Scripted players of a tournament."""

import asyncio
import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bench import hosting
from bench.line import FAILURES, Frame
from bench.players import Player
from bench.rushes.stage import Flipper, Play, cancel, request
from tests.harness.clients import post_json

_RETRY = 0.5  # seconds
_TABLE_GONE = (4004, 4006)


@dataclass
class Timings:
    """In seconds."""

    play: Play = field(default_factory=Play)
    waits: list[float] = field(default_factory=list)  # from the end of a game to the cards of the next
    lags: list[float] = field(default_factory=list)  # from the end of a game to standings that count it
    troubles: Counter[str] = field(default_factory=Counter)


async def ask(url: str, path: str, player: Player, body: dict[str, object] | None = None) -> Any:
    address = {"X_Forwarded_For": player.address}
    reply = await asyncio.to_thread(
        post_json, url, f"/api/v1/tournaments{path}", player.session, body, **address
    )
    assert reply.status == 200, reply.text
    return json.loads(reply.text)


class Listener(Player):
    """Keeps one socket open, and hands its frames on."""

    def __init__(self, entrant: "Entrant") -> None:
        super().__init__(entrant.url, entrant.session)
        self._entrant = entrant

    def see(self, frame: Frame) -> None:
        self._entrant.hear(frame)

    async def stay(self, path: str) -> None:
        try:
            while True:
                with suppress(*FAILURES):
                    await self.connect(path)
                    await asyncio.shield(self.line.closed)
                await asyncio.sleep(_RETRY)
        finally:
            self.line.close()


class Entrant(Player):
    """Has the standings open all along, and goes to each table that it is called to."""

    def __init__(self, url: str, session: str, timings: Timings) -> None:
        super().__init__(url, session)
        self.timings = timings
        self.latest: Frame = {}
        self.first_dealt_at: float | None = None
        self.results: dict[str, bool] = {}  # by match, whether it saw itself win
        self._table = ""
        self._ended_at: float | None = None
        self._uncounted: tuple[str, float] | None = None

    def hear(self, frame: Frame) -> None:
        if frame["type"] == "matched":
            self._table = frame["table"]
        elif frame["type"] == "tournament":
            self.latest, own = frame, frame["me"]
            if self._uncounted and own and own["match"] != self._uncounted[0]:
                self.timings.lags.append(time.monotonic() - self._uncounted[1])
                self._uncounted = None
        self.changed.set()

    @property
    def status(self) -> str:
        return str(self.latest["summary"]["status"]) if self.latest else ""

    async def until_told(self, fact: str, value: object) -> None:
        await self.until(lambda: self.latest and self.latest["summary"][fact] == value)

    async def take_part(self, tournament: str, *, with_pages: bool) -> None:
        """Until it is cancelled."""
        paths = ("/ws/me/", f"/ws/tournaments/{tournament}/")
        listening = [asyncio.create_task(Listener(self).stay(path)) for path in paths]
        try:
            code = ""
            while True:
                await self.until(lambda code=code: self._table != code)  # type: ignore[misc]
                code = self._table
                if (
                    with_pages
                    and (reply := await request(self.url, f"/t/{code}/", self.address, self.session)).status
                    != 200
                ):
                    self.timings.troubles[f"a page gave {reply.status}"] += 1
                await self._play(code)
        finally:
            await cancel(listening)

    async def _play(self, code: str) -> None:
        seat = _Seat(self)
        while not seat.is_over:
            with suppress(*FAILURES):
                await seat.connect(f"/ws/t/{code}/")
                try:
                    if await asyncio.shield(seat.line.closed) in _TABLE_GONE:
                        return
                finally:
                    seat.line.close()
            await asyncio.sleep(0 if seat.is_over else _RETRY)

    def note_deal(self) -> None:
        now = time.monotonic()
        self.first_dealt_at = self.first_dealt_at or now
        if self._ended_at:
            self.timings.waits.append(now - self._ended_at)
        self._ended_at = None

    def note_ending(self, match: str, ending: Frame, seat: int | None) -> None:
        self._ended_at = time.monotonic()
        if ending["places"]:
            self.results[match] = ending["places"][0] == seat
        else:
            self.timings.troubles[f"void ({ending['void']})"] += 1
        if self.status == "running" and self.latest["me"]["match"] == match:
            self._uncounted = match, self._ended_at


class _Seat(Flipper):
    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant.url, entrant.session or "", entrant.timings.play)
        self._entrant = entrant

    def see(self, frame: Frame) -> None:
        super().see(frame)
        if frame["type"] == "snapshot":
            self._entrant.note_deal()
        elif frame["type"] == "error" and frame["code"] == "unavailable":
            asyncio.get_running_loop().call_later(_RETRY, self.flip_if_turn)
        told = frame["view"]["match"] if frame["type"] == "snapshot" else frame
        if self.match and (ending := told.get("ending")):
            self._entrant.note_ending(self.match, ending, self.seat)
            self.line.close()


async def gather(
    entrants: list[Entrant], tournament: str, *, with_pages: bool = False
) -> list[asyncio.Task[None]]:
    """Returns once each has joined, and sees the others on the standings."""
    await hosting.a_few_at_a_time(ask(each.url, f"/{tournament}/join", each) for each in entrants)
    taking_part = [
        asyncio.create_task(each.take_part(tournament, with_pages=with_pages)) for each in entrants
    ]
    async with asyncio.timeout(hosting.PATIENCE):
        for each in entrants:
            await each.until_told("entrants", len(entrants))
    return taking_part
