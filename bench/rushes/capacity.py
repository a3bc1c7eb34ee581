"""A site at its default limit of games, and everyone coming back at once after a restart or a lock."""

import asyncio
import math
import time
from typing import Any
from urllib.parse import urlsplit

import psycopg

from bench import hosting
from bench.figures import percentile, print_table
from bench.rushes.queue import seat_regulars
from bench.rushes.stage import Flipper, Play, cancel, request, running_site
from tests.harness.clients import create_table, sign_up

PAGES = ("/", "/leaderboard/", "/matches/", "/watch/")
SLOWEST_PAGE = 1  # seconds
LATEST_CARD = 150  # ms beyond the pace, at p99
RESUMED_WITHIN = 30  # seconds from the web processes running again
BOT_SHARE = 4  # one game in this many is against a bot
SPARE = 100  # players, for the room that games leave if they end while the site is filling
LOCK_SECONDS = 4.7  # just short of Autobahn's own limit on a handshake, which a crowd then passes
LOCKED_OUT = 400


async def _read_pages(site: Any, session: str, seconds: float) -> list[float]:
    """The seconds that each took, or infinity for an error."""
    took, ends = [], time.monotonic() + seconds
    while time.monotonic() < ends:
        for page in PAGES:
            began = time.monotonic()
            reply = await request(site.urls[0], page, "127.3.0.1", session)
            took.append(time.monotonic() - began if reply.status == 200 else math.inf)
            await asyncio.sleep(0.1)
    return took


async def _play_bot(player: Flipper) -> asyncio.Task[None]:
    reply = await request(player.url, "/play/bot/", player.address, player.session, body=b"")
    if reply.status != 302:
        raise RuntimeError(f"A game within the limit was refused with {reply.status}.")
    return asyncio.create_task(player.stay(f"/ws{reply.location}"))


async def _top_up(url: str, sessions: list[str], play: Play) -> list[asyncio.Task[None]]:
    """Asks for games until one is refused, and returns those that were not."""
    staying = []
    for player in (Flipper(url, session, play) for session in sessions):
        reply = await request(url, "/play/bot/", player.address, player.session, body=b"")
        if reply.status == 503:
            break
        staying.append(asyncio.create_task(player.stay(f"/ws{reply.location}")))
    return staying


async def _restart(site: Any) -> None:
    webs = [name for name in site.processes if name.startswith("web")]
    for name in webs:
        site.processes[name].kill()
    for name, url in zip(webs, list(site.urls), strict=False):
        site.start(name, "serve", PORT=urlsplit(url).port)
    for name in webs:
        await asyncio.to_thread(site.processes[name].wait_for, "is running")


async def capacity_rush(*, on_redis: bool, short: bool, **settings: Any) -> list[str]:
    """Prints what it measured, and returns the targets that were missed."""
    filling, full, after = Play(), Play(), Play()
    with running_site(on_redis, **settings) as site:
        limit = int(site.shell("from django.conf import settings; print(settings.MAX_GAMES)"))
        with_bots = limit // BOT_SHARE
        reader, *sessions = sign_up(site, 2 * limit - with_bots + 1)
        spare = sign_up(site, SPARE)
        idle = await _read_pages(site, reader, 1)
        players, staying = await seat_regulars(site, sessions[with_bots:], filling)
        alone = [Flipper(site.urls[n % len(site.urls)], sessions[n], filling) for n in range(with_bots)]
        staying += await hosting.a_few_at_a_time(map(_play_bot, alone))
        players += alone
        await asyncio.sleep(4)  # the last countdowns
        for player in players:
            player.play = full
        staying += (more := await _top_up(site.urls[0], spare, full))
        ended = len({each.match for each in players if each.is_over})
        busy = await _read_pages(site, reader, 5 if short else 20)

        for player in players:
            player.play = after
        await _restart(site)
        began, playing = time.monotonic(), [each for each in players if not each.is_over]
        for player in playing:
            player.cards = 0
        while time.monotonic() - began < RESUMED_WITHIN:
            if not (stuck := sum(not (each.cards or each.is_over) for each in playing)):
                break
            await asyncio.sleep(0.1)
        took = time.monotonic() - began
        void = site.shell(
            "from games.models import Match; print(Match.objects.filter(status='void').count())"
        )
        await cancel(staying)

    print_table(
        ("Games", "Pages, ms: median / worst", "Cards late, ms: median / p99 / worst", "Paused"),
        (
            (games, " / ".join(f"{percentile(pages, at) * 1000:.0f}" for at in (0.5, 1)), *rest)
            for games, pages, *rest in ((0, idle, "", ""), (limit, busy, full.late(), full.pauses))
        ),
    )
    print(f"After a kill, {len(playing) - stuck} of {len(playing)} players saw a card within {took:.1f} s.\n")
    targets = {
        "One more game is refused": len(more) <= min(ended, SPARE - 1),
        f"No page takes over {SLOWEST_PAGE} s": max(busy) < (math.inf if short else SLOWEST_PAGE),
        f"Cards are under {LATEST_CARD} ms late at p99": short
        or percentile(full.lateness, 0.99) <= LATEST_CARD,
        "No game pauses": not (full.pauses or full.drops),
        f"Every game resumes within {RESUMED_WITHIN} s": not stuck and not int(void),
    }
    return [target for target, is_met in targets.items() if not is_met]


async def lock_rush(*, on_redis: bool, short: bool, **settings: Any) -> list[str]:
    """400 sockets open while the table of sessions is locked. It has only one form."""
    play = Play()
    with running_site(on_redis, on_postgres=True, **settings) as site:
        host, *sessions = sign_up(site, LOCKED_OUT + 1)
        path = f"/ws/t/{create_table(site.urls[0], host)}/"
        crowd = [Flipper(site.urls[0], session, play) for session in sessions]
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            database.execute("LOCK TABLE django_session")
            staying = [asyncio.create_task(each.stay(path)) for each in crowd]
            await asyncio.sleep(LOCK_SECONDS)
        began = time.monotonic()
        arrivals = [asyncio.create_task(each.until(lambda each=each: each.me)) for each in crowd]  # type: ignore[misc]
        arrived = len((await asyncio.wait(arrivals, timeout=RESUMED_WITHIN))[0])
        took = time.monotonic() - began
        await cancel([*staying, *arrivals])
    print(
        f"{arrived} of {LOCKED_OUT} were in {took:.1f} s after the lock, and {play.drops} had to try again.\n"
    )
    return [] if arrived == LOCKED_OUT else ["Everyone gets in once the lock is gone"]
