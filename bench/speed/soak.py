"""Memory over a long run of games that start and end."""

import asyncio
import time
from statistics import mean

import uvloop

from bench import hosting
from bench.figures import Targets
from bench.line import Frame
from bench.players import Player
from bench.speed.ours import Ours, ours
from bench.speed.rhythm import SEATS

TABLES = 40
MINUTES = 20
FLAT = 0.03  # growth from the second quarter to the last; the first quarter warms the caches


class _Casual(Player):
    def see(self, frame: Frame) -> None:
        if frame["type"] == "card" and self.patterns():
            self.slap_after(250)
        elif "board" in frame:
            self.flip_if_turn()


async def _game_after_game(system: Ours, until: float) -> int:
    """Each has a new table and new sockets."""
    sessions, games = [next(system.sessions) for _ in range(SEATS)], 0
    while time.monotonic() < until:
        host, *_ = players = [_Casual(system.url, session) for session in sessions]
        await hosting.gather_table(players, {"limit": 40})
        await hosting.start(host)
        await asyncio.wait_for(host.until(lambda host=host: host.is_over), 300)  # type: ignore[misc]
        for player in players:
            player.line.close()
        games += 1
    return games


async def _run(system: Ours, targets: Targets) -> None:
    until = time.monotonic() + MINUTES * 60
    playing = asyncio.gather(*(_game_after_game(system, until) for _ in range(TABLES)))
    samples = []
    while time.monotonic() < until:
        await asyncio.sleep(10)
        samples.append([process.memory_info().rss / 1e6 for process in system.processes[:2]])
    games, quarter = sum(await playing), len(samples) // 4
    for name, series in zip(("web process", "worker"), zip(*samples, strict=True), strict=True):
        early, late = mean(series[quarter : 2 * quarter]), mean(series[-quarter:])
        said = f"{early:.1f} MB, then {late:.1f} MB; {games} games"
        targets.check(f"The {name}'s memory is flat over {MINUTES} minutes", said, late <= early * (1 + FLAT))


def soak(targets: Targets) -> None:
    with ours(TABLES * SEATS, on_redis=True) as system:
        uvloop.run(_run(system, targets))
