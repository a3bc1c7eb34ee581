"""500 people press "Play ranked" in the same second, while 50 tables play."""

import asyncio
import json
import math
import random
import time
from collections import Counter
from typing import Any

from bench import hosting
from bench.figures import percentile
from bench.line import FAILURES, Frame
from bench.rushes.stage import Flipper, Play, cancel, print_plays, request, running_site
from games.replays import file
from games.replays.verifying import verify
from tests.harness.clients import sign_up

PEOPLE = 500
TABLES = 50
DEALT_WITHIN = 15  # seconds
PATIENCE = 150  # seconds


class Presser(Flipper):
    """A browser, with the static files in its cache, loads each page before that page's socket."""

    table: str | None = None
    waited = math.inf  # seconds from the press to seeing their cards

    def __init__(self, url: str, session: str, play: Play, troubles: Counter[str]) -> None:
        super().__init__(url, session, play)
        self._troubles = troubles

    def see(self, frame: Frame) -> None:
        if frame["type"] == "matched":
            self.table = frame["table"]
        elif frame["type"] == "turned_away":
            self._troubles[f"turned away ({frame['cause']})"] += 1
        # Someone who arrives after the end learns of it from the snapshot.
        told = (frame["view"]["match"] or {}) if frame["type"] == "snapshot" else frame
        if (ending := told.get("ending")) and ending["void"]:
            self._troubles[f"void ({ending['void']})"] += 1
        super().see(frame)

    async def load(self, path: str, *, keep: bool = False) -> bytes:
        reply = await request(self.url, path, self.address, self.session, keep=keep)
        if reply.status != 200:
            self._troubles[f"a page gave {reply.status}"] += 1
        return reply.body

    async def press_and_play(self, *, with_pages: bool) -> None:
        await asyncio.sleep(random.random())
        pressed = time.monotonic()
        if with_pages:
            await self.load("/queue/")
        while not self.table:
            try:
                await self.connect("/ws/queue/")
                why: object = await self.line.closed
            except FAILURES as error:
                why = error
            if not self.table:
                self._troubles[f"the queue's socket ended with {why!r}"] += 1
                await asyncio.sleep(1)
        if with_pages:
            await self.load(f"/t/{self.table}/")
        staying = asyncio.create_task(self.stay(f"/ws/t/{self.table}/"))
        try:
            await self.until(lambda: self.match)
            self.waited = time.monotonic() - pressed
            await self.until(lambda: self.results)
        finally:
            await cancel([staying])

    async def has_sound_replay(self) -> bool:
        stored = json.loads(await self.load(f"/api/v1/matches/{self.match}", keep=True))
        replay = file.read(await self.load(f"/matches/{self.match}/replay.json", keep=True))
        await self.load(f"/matches/{self.match}/show.json")
        return [player["seat"] for player in stored["players"]] == list(verify(replay).places or ())


async def seat_regulars(
    site: Any, sessions: list[str], play: Play
) -> tuple[list[Flipper], list[asyncio.Task[None]]]:
    """Two to a table, in games that outlast any rush."""
    players = [Flipper(site.urls[n % len(site.urls)], session, play) for n, session in enumerate(sessions)]
    staying: list[asyncio.Task[None]] = []

    async def deal(pair: list[Flipper]) -> None:
        code = await hosting.gather_table(pair, {"limit": 20_000}, "normal")
        staying.extend(asyncio.create_task(each.stay(f"/ws/t/{code}/", is_open=True)) for each in pair)
        await hosting.start(pair[0])

    await hosting.a_few_at_a_time(deal(players[n : n + 2]) for n in range(0, len(players), 2))
    return players, staying


async def queue_rush(*, on_redis: bool, short: bool, with_pages: bool = True, **settings: Any) -> list[str]:
    """Prints what it measured, and returns the targets that were missed."""
    calm, beside, ranked, troubles = Play(), Play(), Play(), Counter[str]()
    with running_site(on_redis, ERS_RANKED_LIMIT=10 if short else 40, **settings) as site:
        sessions = sign_up(site, PEOPLE + 2 * TABLES)
        regulars, staying = await seat_regulars(site, sessions[PEOPLE:], calm)
        await asyncio.sleep(5 if short else 15)
        for player in regulars:
            player.play = beside
        crowd = [Presser(site.urls[n % len(site.urls)], sessions[n], ranked, troubles) for n in range(PEOPLE)]
        playing = [asyncio.create_task(each.press_and_play(with_pages=with_pages)) for each in crowd]
        for task in (await asyncio.wait(playing, timeout=PATIENCE))[0]:
            task.result()
        await cancel(playing)
        rated = [each for each in crowd if each.results and each.results[each.seat or 0]["rating_after"]]
        matches = {each.match: each for each in rated}
        sound = sum(await hosting.a_few_at_a_time(each.has_sound_replay() for each in matches.values()))
        await cancel(staying)

    waits = [each.waited for each in crowd]
    print(
        f"{PEOPLE} were dealt in after {percentile(waits, 0.5):.1f} s at the median, and the last after"
        f" {max(waits):.1f} s. {len(rated)} were rated, and {sound} replays verify.\n"
    )
    print_plays(
        {f"{TABLES} tables, before": calm, f"{TABLES} tables, meanwhile": beside, "The crowd's": ranked}
    )
    targets = {
        f"Everyone is dealt in within {DEALT_WITHIN} s": short or max(waits) <= DEALT_WITHIN,
        "Everyone's game is played and rated": len(rated) == PEOPLE,
        "Every replay verifies": sound == len(matches) > 0,
        f"The {TABLES} tables play on, and never pause": beside.lateness
        and not (beside.pauses or beside.drops),
        f"Nobody meets trouble: {dict(troubles)}": not troubles,
    }
    return [target for target, is_met in targets.items() if not is_met]
