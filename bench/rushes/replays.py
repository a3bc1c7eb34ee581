"""200 people view, download and upload a 20,000-card replay, while other people's games go on."""

import asyncio
import gzip
import json
import multiprocessing
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from bench import hosting
from bench.figures import percentile, print_table
from bench.line import Frame
from bench.players import Player
from bench.rushes.stage import Reply, request, running_site
from tests.harness.clients import sign_up

VISITORS = 200
CARDS = 20_000
PACE_MS = 250
PATIENCE = 120  # seconds for one visitor
# How much later than in the calm a card may come. A blink takes about 100 ms.
P99_MS, WORST_MS = 100, 300
GROWTH_MB = 500  # of the web processes and their children together

_KEEP_LONG_GAME = """
from pathlib import Path
from tests.games.replays.played import keep, longest_game
match = keep(longest_game(), [None] * 10, kind="private")
Path("long.json.gz").write_bytes(match.replay.gzipped)
print(match.id)
"""


@dataclass
class Phase:
    """What the tables and the machine went through while one crowd came and went."""

    lateness: list[float] = field(default_factory=list)  # ms beyond the pace, for each card
    pauses: int = 0
    megabytes: float = 0
    seconds: float = 0
    answers: Counter[str] = field(default_factory=Counter)


class Flipper(Player):
    """Flips as soon as it may, so that any time between two cards beyond the pace is the site's doing."""

    def __init__(self, url: str, session: str, phases: dict[str, Phase]) -> None:
        super().__init__(url, session)
        self._phases = phases
        self._moved_at: float | None = None

    def see(self, frame: Frame) -> None:
        phase, now = next(reversed(self._phases.values())), time.monotonic()
        if frame["type"] in ("card", "taken"):
            if self._moved_at and frame["type"] == "card" and self.seat == 0:
                phase.lateness.append((now - self._moved_at) * 1000 - PACE_MS)
            # A card that forms a pattern is held a little longer, for slaps that may be on their way.
            self._moved_at = None if self.patterns() else now
        elif countdown := frame.get("countdown"):
            phase.pauses += countdown["cause"] == "outage" and self.seat == 0
        elif frame["type"] == "over":
            self._moved_at = None
        elif frame["type"] == "recorded" and self.seat == 0:
            self.line.send("start", after=self.match)
        if "board" in frame:
            self.flip_if_turn()


async def _visit(kind: str, url: str, match: str, visitor: int, upload: bytes) -> Reply:
    ask = partial(request, url, address=f"127.2.0.{visitor + 1}")
    if kind == "viewers":
        page = await ask(f"/matches/{match}/")
        return await ask(f"/matches/{match}/show.json", keep=not visitor) if page.status == 200 else page
    if kind == "downloads":
        path = f"/matches/{match}/replay.json" if visitor % 2 else f"/api/v1/matches/{match}/replay"
        return await ask(path, gzipped=visitor % 20 != 1, keep=not visitor)
    return await ask("/matches/open/", body=upload, keep=True)


async def _crowd(kind: str, urls: list[str], match: str, upload: bytes) -> Counter[str]:
    visits = (_visit(kind, urls[n % len(urls)], match, n, upload) for n in range(VISITORS))
    replies = await asyncio.gather(*(asyncio.wait_for(v, PATIENCE) for v in visits), return_exceptions=True)
    answers: Counter[str] = Counter()
    whole: set[int] = set()  # the checksums of bodies that have been seen to hold the whole game
    for reply in replies:
        if isinstance(reply, BaseException):
            answers[type(reply).__name__] += 1
        elif reply.status != 200:
            answers["busy" if b'"busy"' in reply.body else f"status {reply.status}"] += 1
        else:
            if reply.body and reply.checksum not in whole:
                plain = gzip.decompress(reply.body)
                if json.loads(plain)["events"][-1]["board"]["laid"] >= CARDS:
                    whole |= {reply.checksum, zlib.crc32(plain)}
            answers["served" if reply.checksum in whole else "damaged"] += 1
    return answers


def _send_crowd(kind: str, urls: list[str], match: str, upload: Path) -> Counter[str]:
    """It runs in a process of its own, so that it does not delay the players who time the cards."""
    return asyncio.run(_crowd(kind, urls, match, upload.read_bytes()))


def _megabytes(site: Any) -> float:
    total = 0
    for name, process in site.processes.items():
        if name.startswith("web"):
            web = psutil.Process(process.pid)
            for each in (web, *web.children()):
                with suppress(psutil.NoSuchProcess):
                    total += each.memory_info().rss
    return total / 1e6


async def _watch(site: Any, phase: Phase, crowd: "asyncio.Future[Any]") -> None:
    began = time.monotonic()
    while not crowd.done():
        phase.megabytes = max(phase.megabytes, await asyncio.to_thread(_megabytes, site))
        await asyncio.wait([crowd], timeout=0.2)
    phase.seconds, phase.answers = time.monotonic() - began, crowd.result() or Counter()


async def _deal(players: list[Flipper]) -> None:
    await hosting.gather_table(players, {"limit": CARDS}, "normal")
    await hosting.start(players[0])


def _misses(phases: dict[str, Phase], *, is_timed: bool) -> Iterator[str]:
    calm = phases["calm"]
    for name, phase in phases.items():
        for label, share, allowed in (("p99", 0.99, P99_MS), ("worst", 1, WORST_MS)):
            late, usual = percentile(phase.lateness, share), percentile(calm.lateness, share)
            if is_timed and not late - usual <= allowed:
                yield f"{name}: the {label} card was {late:.0f} ms late, against {usual:.0f} ms in the calm"
        if phase.pauses:
            yield f"{name}: {phase.pauses} games paused"
        if phase.megabytes - calm.megabytes > GROWTH_MB:
            yield f"{name}: memory grew by {phase.megabytes - calm.megabytes:.0f} MB"
        acceptable = {"served", "busy"} if name == "uploads" else {"served"}
        if phase is not calm and (phase.answers.keys() - acceptable or not phase.answers["served"]):
            yield f"{name}: the answers were {dict(phase.answers)}"


def _print(phases: dict[str, Phase]) -> None:
    print_table(
        ("Crowd", "Answers", "Seconds", "Cards", "Late, ms: median / p99 / worst", "Paused", "Peak MB"),
        (
            (
                name,
                ", ".join(f"{count} {answer}" for answer, count in phase.answers.most_common()),
                f"{phase.seconds:.1f}",
                len(phase.lateness),
                " / ".join(f"{percentile(phase.lateness, share):.0f}" for share in (0.5, 0.99, 1)),
                phase.pauses,
                f"{phase.megabytes:.0f}",
            )
            for name, phase in phases.items()
        ),
    )


async def replay_rush(*, on_redis: bool, short: bool, **settings: Any) -> list[str]:
    """Prints what it measured, and returns the targets that were missed."""
    tables, crowds = (10, ["viewers", "uploads"]) if short else (50, ["viewers", "downloads", "uploads"])
    loop, phases = asyncio.get_running_loop(), {"dealing": Phase()}
    spawning = multiprocessing.get_context("spawn")
    env: dict[str, Any] = {"ERS_PACE_NORMAL_MS": PACE_MS, "ERS_COUNTDOWN_MS": 200} | settings
    with (
        running_site(on_redis, **env) as site,
        ProcessPoolExecutor(1, spawning) as visitors,
    ):
        await loop.run_in_executor(visitors, time.monotonic)
        match = site.shell(_KEEP_LONG_GAME).strip()
        players = [
            Flipper(site.urls[number % len(site.urls)], session, phases)
            for number, session in enumerate(sign_up(site, 2 * tables))
        ]
        try:
            await hosting.a_few_at_a_time(_deal(players[n : n + 2]) for n in range(0, len(players), 2))
            phases["calm"] = Phase()
            await _watch(site, phases["calm"], asyncio.create_task(asyncio.sleep(3 if short else 10)))
            for kind in crowds:
                phases[kind] = Phase()
                task = (kind, site.urls, match, site.folder / "long.json.gz")
                await _watch(site, phases[kind], loop.run_in_executor(visitors, _send_crowd, *task))
            dropped = sum(player.line.closed.done() for player in players)
        finally:
            for player in players:
                if player.me:
                    player.line.close()
    del phases["dealing"]
    print(f"{VISITORS} at once for a replay of {CARDS:,} cards, beside {tables} tables:\n")
    _print(phases)
    return [
        *_misses(phases, is_timed=not short),
        *([f"{dropped} players were disconnected"] if dropped else []),
    ]
