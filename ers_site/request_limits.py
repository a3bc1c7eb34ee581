"""Bounds on requests, the same under either server: their headers, their size, and how many run at once."""

import asyncio
import re
from typing import IO, Any

from asgiref.typing import ASGI3Application

from games.replays.file import MEBIBYTE
from games.replays.upload import UPLOAD_BYTES

LONGEST_WAIT = 30  # seconds in line, after which a request is told that the site is busy
LONGEST_WAIT_TO_SIGN_IN = 120  # seconds; one core takes 40 to hash the passwords of a school
LONGEST_SILENCE = 60  # seconds between the parts of a request
# Each busy thread competes with the games for the GIL, so there are few.
# Slow kinds of request have thread pools of their own, so that a rush of one kind holds up no other.
POOL_SIZES = {"pages": 3, "passwords": 4, "replays": 4, "health": 4}


def largest_body(path: str) -> int:
    return UPLOAD_BYTES if path == "/matches/open/" else MEBIBYTE


def too_large(limit: int) -> str:
    return f"The request is over {limit // MEBIBYTE} MiB."


def pool_for(method: str, path: str) -> str:
    if path in ("/healthz", "/readyz"):
        return "health"
    if path in ("/accounts/guest/", "/accounts/name/", "/accounts/preferences/"):
        return "pages"  # These hash nothing, and a player is waiting at a table.
    if method == "POST" and path.startswith(("/accounts/", "/admin/login/")):
        return "passwords"
    if path == "/matches/open/" or path.endswith(("/show.json", "/replay.json", "/replay", "/export")):
        return "replays"
    return "pages"


def table_of(path: str) -> str | None:
    """The code, if this is a table's own page."""
    found = re.fullmatch(r"/t/([A-Z0-9]{1,12})/", path)
    return found[1] if found else None


def is_about_a_match(path: str) -> bool:
    return path != "/matches/" and path.startswith(("/matches/", "/api/v1/matches/"))


def patience(pool: str) -> float:
    return LONGEST_WAIT_TO_SIGN_IN if pool == "passwords" else LONGEST_WAIT


def with_plain_headers(site: ASGI3Application) -> ASGI3Application:
    """Django reads X_Forwarded_For as X-Forwarded-For, which would get a false address past a proxy."""

    async def tidy(scope: Any, receive: Any, send: Any) -> None:
        headers = [(name.lower(), value) for name, value in scope["headers"] if b"_" not in name]
        await site(scope | {"headers": headers}, receive, send)

    return tidy


class RequestRejected(Exception):
    def __init__(self, status: int, page: str) -> None:
        self.messages = [
            {
                "type": "http.response.start",
                "status": status,
                "headers": [(b"content-type", b"text/html; charset=utf-8")]
                + ([(b"retry-after", b"5")] if status == 503 else []),
            },
            {"type": "http.response.body", "body": page.encode()},
        ]


async def take_body(path: str, receive: Any, body: IO[bytes]) -> bool:
    """Returns False if the visitor left first."""
    limit = largest_body(path)
    while True:
        try:
            async with asyncio.timeout(LONGEST_SILENCE):
                message = await receive()
        except TimeoutError:
            raise RequestRejected(408, "The request did not arrive in time.") from None
        if message["type"] != "http.request":
            return False
        if body.tell() + len(part := message.get("body", b"")) > limit:
            raise RequestRejected(413, too_large(limit))
        body.write(part)
        if not message.get("more_body"):
            return True
