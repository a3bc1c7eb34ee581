"""Scripted clients of a running site, on real sockets."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from games.rules.patterns import patterns_on

from . import web
from .process import PATIENCE

# Tests play on these settings, so that a whole game takes a few seconds.
QUICK = {
    "ERS_HAND_SIZE": 8,
    "ERS_RANKED_LIMIT": 12,
    "ERS_COUNTDOWN_MS": 200,
    "ERS_PACE_NORMAL_MS": 60,
    "ERS_PACE_BLITZ_MS": 40,
}

_MAKE_USERS = """
import secrets
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from accounts.models import User
with transaction.atomic():
    for _ in range({count}):
        user = User.objects.create_user("{prefix} " + secrets.token_hex(4))
        session = SessionStore()
        session["_auth_user_id"], session["_auth_user_hash"] = str(user.pk), user.get_session_auth_hash()
        session["_auth_user_backend"] = settings.AUTHENTICATION_BACKENDS[0]
        session.create()
        print(session.session_key)
"""


def sign_up(site, count, prefix="Player"):
    """The session keys of new users. It skips the form, whose password hashing is slow on purpose."""
    return site.shell(_MAKE_USERS.format(count=count, prefix=prefix)).split()


def fetch(url, path, session=None, form=None, **headers):
    """GET, or POST a form, as that user."""
    token = "x" * 32
    cookie = f"sessionid={session or ''}; csrftoken={token}"
    return web.fetch(url + path, form, Cookie=cookie, X_CSRFToken=token, **headers)


def post_json(url, path, session, body=None, **headers):
    return fetch(
        url, path, session, json.dumps(body or {}).encode(), Content_Type="application/json", **headers
    )


def create_table(url, session, on="", **headers):
    reply = fetch(url, "/tables/new/", session, form={"on": on} if on else {}, **headers)
    assert reply.status == 302, reply.status
    return reply.headers["Location"].split("/")[2]


class Client:
    """One socket. It answers probes, and keeps every other frame in `frames`."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.match = self.board = self.room = self.me = None
        self._unread = asyncio.Queue()

    @property
    def seat(self):
        return [seat["player"] for seat in self.room["seats"]].index(self.me)

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def listen(self):
        try:
            async for text in self.socket:
                frame = json.loads(text)
                if frame["type"] == "probe":
                    with suppress(ConnectionClosed):  # frames sent before the close are still to be read
                        await self.send("pong", probe=frame["probe"])
                else:
                    self.frames.append(frame)
                    self._unread.put_nowait(frame)
        finally:
            self._unread.put_nowait({"type": "closed"})

    async def next(self, *kinds):
        """The next frame of one of these types, or of any. A closed socket gives one of type "closed"."""
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = await self._unread.get()
                self._follow(frame)
                if not kinds or frame["type"] in kinds:
                    return frame
                assert frame["type"] != "closed", (
                    f"closed ({self.socket.close_code}) after {self.frames[-3:]}"
                )

    def _follow(self, frame):
        if frame["type"] == "snapshot":
            match = frame["view"]["match"] or {"id": None, "board": None}
            self.me, self.room, self.match, self.board = (
                frame["me"],
                frame["view"]["room"],
                match["id"],
                match["board"],
            )
        self.match = frame.get("match", self.match)
        self.board = frame.get("board", self.board)
        self.room = frame.get("room", self.room)

    async def flip(self):
        await self.send("flip", match=self.match, pile=self.board["piles"], card=self.board["laid"])

    async def slap(self, reaction=0):
        await self.send("slap", match=self.match, card=self.board["laid"], reaction=reaction)

    async def play(self):
        """Flip on every turn and slap every pattern at once. Returns the `recorded` frame."""
        while (frame := await self.next())["type"] != "recorded":
            assert frame["type"] not in {"error", "closed"}, frame
            if frame["type"] == "card" and patterns_on(
                self.board["pile"], self.room["setup"]["rules"]["patterns"]
            ):
                await self.slap()
            if "board" in frame and self.board["turn"] == self.seat and self.board["turn_ends"]:
                await self.flip()
        return frame


@asynccontextmanager
async def opened(url, path, session=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if session:
        headers["Cookie"] = f"sessionid={session}"
    address = url.replace("http", "ws", 1) + path
    async with connect(address, additional_headers=headers, proxy=None, compression=None) as socket:
        client = Client(socket)
        listening = asyncio.create_task(client.listen())
        try:
            yield client
        finally:
            listening.cancel()
            await asyncio.gather(listening, return_exceptions=True)


@asynccontextmanager
async def at_table(url, code, session=None):
    async with opened(url, f"/ws/t/{code}/", session) as client:
        await client.next("snapshot")
        yield client
