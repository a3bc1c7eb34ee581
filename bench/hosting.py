"""Seats scripted players at private tables."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from typing import Any, TypeVar

from bench.players import Player
from tests.harness.clients import create_table

T = TypeVar("T")

# The settings under which a site lets one machine play many people.
CROWD = {"ERS_TRUSTED_PROXIES": 1, "ERS_MAX_GAMES": 5000}
PATIENCE = 60  # seconds
_MAKE_CROWD = """
import secrets
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from accounts import names
from accounts.models import User
def user(name):
    look, lower = names.looks(name)
    return User(username=name, name_key=names.key(name), name_look=look, name_look_lower=lower, password="!")
def session(user, store=SessionStore()):
    data = {{"_auth_user_id": str(user.pk), "_auth_user_hash": user.get_session_auth_hash()}}
    data["_auth_user_backend"] = settings.AUTHENTICATION_BACKENDS[0]
    return Session(secrets.token_hex(16), store.encode(data), store.get_expiry_date())
users = User.objects.bulk_create(user("Player " + secrets.token_hex(5)) for _ in range({count}))
print(*(made.pk for made in Session.objects.bulk_create(map(session, users))))
"""


def sign_up_crowd(site: Any, count: int) -> list[str]:
    """The session keys of new users, who are written in bulk."""
    return list(site.shell(_MAKE_CROWD.format(count=count)).split())


async def gather_table(
    players: Sequence[Player], rules: dict[str, object], pace: str = "blitz", bots: Iterable[str] = ()
) -> str:
    """The first player hosts. Returns the table's code once all is ready for "Start"."""
    host, bots = players[0], list(bots)
    async with asyncio.timeout(PATIENCE):
        code: str = await asyncio.to_thread(
            create_table, host.url, host.session, X_Forwarded_For=host.address
        )
        for player in players:
            await sit(player, code)
        host.line.send("configure", rules=rules, pace=pace, turn_ms=5000)
        for bot in bots:
            host.line.send("add_bot", bot=bot)
        await host.until(lambda: len(host.room["seats"]) == len(players) + len(bots))
    return code


async def sit(player: Player, code: str) -> None:
    await player.connect(f"/ws/t/{code}/")
    player.line.send("sit")
    await player.until(lambda: player.seat is not None)


async def start(host: Player) -> None:
    last = host.match
    host.line.send("start", after=last)
    async with asyncio.timeout(PATIENCE):
        await host.until(lambda: host.match != last)


async def a_few_at_a_time(work: Iterable[Awaitable[T]], width: int = 6) -> list[T]:
    room = asyncio.Semaphore(width)

    async def take_turn(each: Awaitable[T]) -> T:
        async with room:
            return await each

    return await asyncio.gather(*map(take_turn, work))
