"""A private table on a real server, with a socket for each role."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from websockets.exceptions import ConnectionClosed

from tests.harness.clients import at_table, create_table, opened
from tests.harness.process import PATIENCE

# Probes move these by themselves.
RESTLESS = {"seq", "round_trip", "lagging"}


def fields_of(kind, host, target):
    """A request that is in order, so that only its sender can be at fault."""
    match, board = host.match or "none", host.board or {"piles": 0, "laid": 0}
    return {
        "flip": {"match": match, "pile": board["piles"], "card": board["laid"]},
        "slap": {"match": match, "card": board["laid"], "reaction": 0},
        "leave": {"match": match},
        "react": {"reaction": "wow"},
        "configure": {"rules": host.room["setup"]["rules"], "pace": "normal", "turn_ms": 9000},
        "add_bot": {"bot": "pip"},
        "remove": {"player": target},
        "hand_over": {"player": target},
        "handicap": {"player": target, "ms": 120},
        "even_up": {},
        "lock": {"locked": True},
        "list": {"listed": True},
        "call_off": {"match": match},
        "pause": {"match": match, "paused": True},
        "auto_flip": {"on": True},
        "least_reaction": {"ms": 400},
        "buzz": {"match": match, "time": 0},
        "drew": {"match": match, "card": board["laid"], "time": 0},
        "nickname": {"name": "Mari"},
        "line_up": {"people": [{"key": n, "name": f"P{n}", "avatar": "rat", "colour": n} for n in (0, 1)]},
        "start": {"after": host.match},
        "pong": {"probe": "unasked"},
    }.get(kind, {})


class Scene:
    def __init__(self, site, stack):
        self._url, self._stack, self._clients = site.urls[0], stack, {}
        self._sessions = site.cast | {"host": next(site.sessions), "player": next(site.sessions)}
        self._code = create_table(self._url, self._sessions["host"])

    async def client(self, role):
        if role not in self._clients:
            socket = at_table(self._url, self._code, self._sessions.get(role))
            self._clients[role] = await self._stack.enter_async_context(socket)
        return self._clients[role]

    async def gather(self):
        host, player = await self.client("host"), await self.client("player")
        await host.send("configure", rules=host.room["setup"]["rules"], pace="blitz", turn_ms=30_000)
        await player.send("sit")
        while len(host.room["seats"]) < 2 or host.room["setup"]["pace"] != "blitz":
            await host.next()

    async def deal(self):
        """Whether the player had the lead, which is drawn by lot, and has laid a card."""
        host, player = await self.client("host"), await self.client("player")
        await host.send("start", after=None)
        await player.next("go")
        if player.board["turn"] != player.seat:
            return False
        await player.flip()
        await host.next("card")
        return True

    async def state(self):
        """What a newcomer is shown, with the reactions that the host has seen."""
        async with at_table(self._url, self._code) as newcomer:
            view = json.dumps(newcomer.frames[0]["view"])
        steady = json.loads(view, object_hook=lambda part: {key: part[key] for key in part.keys() - RESTLESS})
        return steady, [frame for frame in self._clients["host"].frames if frame["type"] == "reaction"]

    async def change_from(self, before):
        async with asyncio.timeout(PATIENCE):
            while await self.state() == before:
                pass

    async def errors_of(self, kind, role):
        """Send the request, and return the codes of the errors that it met."""
        target = await self.client("player" if role == "host" else "host")
        fields = fields_of(kind, self._clients["host"], target.me)
        if role == "banned":
            return await self._errors_of_the_banned(kind, fields)
        sender, witness = await self.client(role), await self.client("witness")
        seen = len(sender.frames)
        await sender.send(kind, **fields)
        await _catch_up(sender)
        # A table takes requests in turn, so once it has refused this one it has dealt with the sender's.
        await witness.send("back")
        await witness.next("error")
        await _catch_up(sender)
        return [frame["code"] for frame in sender.frames[seen:] if frame["type"] == "error"]

    async def _errors_of_the_banned(self, kind, fields):
        async with opened(self._url, f"/ws/t/{self._code}/", self._sessions["banned"]) as sender:
            with suppress(ConnectionClosed):
                await sender.send(kind, **fields)
            await sender.next("closed")
        assert sender.socket.close_code == 4003
        return [frame.get("code", frame["type"]) for frame in sender.frames]


async def _catch_up(client):
    await client.send("sync")
    await client.next("snapshot")


@asynccontextmanager
async def scene(site, *, playing):
    while True:
        async with AsyncExitStack() as stack:
            staged = Scene(site, stack)
            await staged.gather()
            if not playing or await staged.deal():
                yield staged
                return
