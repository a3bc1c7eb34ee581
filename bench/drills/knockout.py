"""A knockout of 64 on the cluster, during which every process is killed, and Redis loses its data."""

import asyncio
import json
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bench.drills.faults import holding_worker
from bench.drills.stages import Stage
from bench.entrants import Entrant, Timings, ask, gather
from bench.players import Player
from bench.rushes.stage import cancel
from tests.harness.clients import sign_up

PLAYERS = 64
LONGEST = 400  # seconds
_GAMES = """
import json
from tournaments.models import Game
print(json.dumps([
    {"match": game.match_id, "status": game.match and game.match.status}
    | {"outcome": game.outcome, "round": game.round}
    for game in Game.objects.select_related("match")
]))
"""


def _strike(stage: Stage) -> None:
    """The worker dies as it commits the first round, and again as it commits a result."""
    for table in ("tournaments_game", "games_replay"):
        with holding_worker(stage, table, "true", "DEFERRED"):
            stage.kill("worker")
        stage.start("worker")
    for name in ("web1", "beat", "web2", "proxy", "postgres"):
        (stage.stop if name == "postgres" else stage.kill)(name)
        time.sleep(1)
        stage.start(name)
        time.sleep(1.5)
    stage.wait_until_ready()
    _wait_for_games(stage)
    stage.kill("redis")
    shutil.rmtree(stage.site.folder / "redis" / "appendonlydir")
    stage.start("redis")


def _wait_for_games(stage: Stage) -> None:
    """Until one has just been dealt, so that there is a game to lose."""
    fresh = "SELECT FROM games_match WHERE status = 'open' AND now() - created_at BETWEEN '1 s' AND '2 s'"
    deadline = time.monotonic() + LONGEST
    with stage.database() as database:
        while not database.execute(fresh).rowcount and time.monotonic() < deadline:
            time.sleep(0.1)


def _faults(games: list[dict[str, Any]], crowd: list[Entrant]) -> Iterator[str]:
    played = {game["match"] for game in games if game["outcome"] == "played"}
    outcomes = Counter(game["outcome"] for game in games)
    if Counter(game["round"] for game in games if game["match"] in played) != {
        n: PLAYERS >> n + 1 for n in range(6)
    }:
        yield f"the games are not one for each tie: {dict(outcomes)}"
    if not outcomes["void"]:
        yield "no game was lost, so none was played again"
    if played != {game["match"] for game in games if game["status"] == "finished"}:
        yield "the finished matches are not the ones that counted"
    places = Counter(each.latest["me"]["place"] for each in crowd)
    if places != {1: 1} | {2**n + 1: 2**n for n in range(6)}:
        yield f"the places are {dict(places)}"
    for each in crowd:
        seen = [won for match, won in each.results.items() if match in played]
        if sum(seen) > each.latest["me"]["wins"] or seen.count(False) > (each.latest["me"]["place"] != 1):
            yield f"a player who saw {seen} stands as {each.latest['me']}"


async def _play(stage: Stage, sessions: list[str]) -> list[Entrant]:
    host, timings = Player(stage.url, sessions[0]), Timings()
    # Rated games have the drills' short card limit.
    made = await ask(stage.url, "", host, {"name": "Drill", "format": "knockout", "rated": True})
    crowd = [Entrant(stage.url, session, timings) for session in sessions]
    taking_part = await gather(crowd, made["id"])
    striking = asyncio.create_task(asyncio.to_thread(_strike, stage))
    await asyncio.sleep(1)
    await ask(stage.url, f"/{made['id']}/start", host)
    try:
        async with asyncio.timeout(LONGEST):
            await striking
            for each in crowd:
                await each.until_told("status", "finished")
    finally:
        await cancel(taking_part)
    return crowd


def run(stage: Stage) -> list[str]:
    """Prints what it saw, and returns what went wrong."""
    began = time.monotonic()
    try:
        crowd = asyncio.run(_play(stage, sign_up(stage.site, PLAYERS)))
    except TimeoutError:
        return ["the knockout never finished"]
    games = json.loads(stage.site.shell(_GAMES))
    outcomes = ", ".join(
        f"{count} {name}" for name, count in Counter(game["outcome"] for game in games).items()
    )
    print(f"  knockout took {time.monotonic() - began:.0f} s, with games {outcomes}", flush=True)
    return list(_faults(games, crowd))
