"""500 people start the daily within one minute, while 50 tables play."""

import asyncio
import random
from collections import Counter
from typing import Any

from bench.figures import percentile
from bench.line import Frame
from bench.players import Player, later
from bench.rushes.queue import PATIENCE, PEOPLE, TABLES, seat_regulars
from bench.rushes.stage import Play, cancel, print_plays, request, running_site
from tests.harness.clients import sign_up

ARRIVING = 60  # seconds
MOST_LATE = 100  # ms, at the p99


class Runner(Player):
    """Loads the pages that a browser would, and slaps every pattern."""

    is_finished = False

    def see(self, frame: Frame) -> None:
        self.is_finished |= frame["type"] == "finished"
        if frame["type"] == "card":
            card, reaction = self.board["laid"], random.uniform(300, 600)
            self.line.send("seen", card=card)
            if self.patterns():
                later(reaction, lambda: self.line.send("slap", card=card, reaction=reaction, device="key"))

    async def play(self, troubles: Counter[str]) -> None:
        async def load(path: str, body: bytes | None = None) -> str:
            reply = await request(self.url, path, self.address, self.session, body=body)
            if reply.status >= 400:
                troubles[f"a page gave {reply.status}"] += 1
            return reply.location

        await asyncio.sleep(random.uniform(0, ARRIVING))
        await load("/daily/")
        await load(run := await load("/daily/", b""))
        await self.connect(f"/ws{run}")
        why = await self.line.closed
        if not self.is_finished:
            troubles[f"a run's socket ended with {why!r}"] += 1
        await load(f"{run}result/")


async def daily_rush(*, on_redis: bool, short: bool, **settings: Any) -> list[str]:
    """Prints what it measured, and returns the targets that were missed."""
    calm, beside, troubles = Play(), Play(), Counter[str]()
    with running_site(on_redis, **settings) as site:
        sessions = sign_up(site, PEOPLE + 2 * TABLES)
        regulars, staying = await seat_regulars(site, sessions[PEOPLE:], calm)
        await asyncio.sleep(5 if short else 15)
        for player in regulars:
            player.play = beside
        crowd = [Runner(site.urls[n % len(site.urls)], sessions[n]) for n in range(PEOPLE)]
        playing = [asyncio.create_task(each.play(troubles)) for each in crowd]
        for task in (await asyncio.wait(playing, timeout=ARRIVING + PATIENCE))[0]:
            task.result()
        await cancel([*playing, *staying])

    finished = sum(each.is_finished for each in crowd)
    print(f"{finished} of {PEOPLE} finished the daily.\n")
    print_plays({f"{TABLES} tables, before": calm, f"{TABLES} tables, meanwhile": beside})
    targets = {
        "Everyone finishes": finished == PEOPLE,
        f"The {TABLES} tables never pause": beside.lateness and not (beside.pauses or beside.drops),
        f"Their p99 card is at most {MOST_LATE} ms late": short
        or percentile(beside.lateness, 0.99) <= MOST_LATE,
        f"Nobody meets trouble: {dict(troubles)}": not troubles,
    }
    return [target for target, is_met in targets.items() if not is_met]
