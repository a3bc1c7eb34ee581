"""500 people play an arena of Sprints, each with the standings open."""

import asyncio
import math
import time
from typing import Any

from bench.entrants import Entrant, Timings, ask, gather
from bench.figures import percentile, print_table
from bench.players import Player
from bench.rushes.stage import cancel, print_plays, running_site
from tests.harness.clients import sign_up

PEOPLE = 500
MINUTES = 5
DEALT_WITHIN, MEDIAN_WAIT, STALEST = 10, 5, 2  # seconds
BASELINE = 20  # people, in an arena before the crowd's


async def _arena(
    site: Any, sessions: list[str], minutes: int, *, with_pages: bool
) -> tuple[list[float], Timings]:
    """Also returns the seconds from the start to each player's cards."""
    timings, host = Timings(), Player(site.urls[0], sessions[0])
    made = await ask(host.url, "", host, {"name": "Rush", "format": "arena", "minutes": minutes})
    crowd = [Entrant(site.urls[n % len(site.urls)], session, timings) for n, session in enumerate(sessions)]
    taking_part = await gather(crowd, made["id"], with_pages=with_pages)
    await asyncio.sleep(5)
    started = time.monotonic()
    await ask(host.url, f"/{made['id']}/start", host)
    async with asyncio.timeout(60 * minutes + 60):
        for each in crowd:
            await each.until_told("status", "finished")
    await cancel(taking_part)
    for each in crowd:
        # Whoever was in a game at the bell may have seen it end since.
        if not 0 <= sum(each.results.values()) - each.latest["me"]["wins"] <= 1:
            timings.troubles["the standings differ from the wins that a player saw"] += 1
    return [(each.first_dealt_at or math.inf) - started for each in crowd], timings


def _spread(seconds: list[float]) -> str:
    return " / ".join(f"{percentile(seconds, share):.1f}" for share in (0.5, 0.99, 1))


async def arena_rush(*, on_redis: bool, short: bool, with_pages: bool = False, **settings: Any) -> list[str]:
    """Prints what it measured, and returns the targets that were missed."""
    minutes = 1 if short else MINUTES
    with running_site(on_redis, ERS_HAND_SIZE=6 if short else 0, **settings) as site:
        sessions = sign_up(site, PEOPLE + BASELINE)
        few = await _arena(site, sessions[PEOPLE:], min(minutes, 3), with_pages=with_pages)
        dealt, timings = await _arena(site, sessions[:PEOPLE], minutes, with_pages=with_pages)
    columns = ("In a game after, s", "Between games, s", "Age of the standings, s")
    print("Median / p99 / worst:\n")
    print_table(
        ("Players", "Results seen", *columns),
        (
            (len(first), len(each.lags), *map(_spread, (first, each.waits, each.lags)))
            for first, each in (few, (dealt, timings))
        ),
    )
    print_plays({f"{BASELINE} players": few[1].play, f"{PEOPLE} players": timings.play})
    targets = {
        f"Everyone is in a game within {DEALT_WITHIN} s": max(dealt) <= (60 if short else DEALT_WITHIN),
        f"The median wait is under {MEDIAN_WAIT} s": short or percentile(timings.waits, 0.5) < MEDIAN_WAIT,
        f"Standings are under {STALEST} s old": short or max(timings.lags, default=math.inf) < STALEST,
        f"Nobody meets trouble: {dict(timings.troubles)}": not timings.troubles,
    }
    return [target for target, is_met in targets.items() if not is_met]
