"""Runs Django's pages on a few lasting threads, through WSGI, so that a rush leaves games their time.

Django's own ASGI handler gives each request a new thread and a new connection to the database, and changes
thread twice for each middleware. The bridges in asgiref and a2wsgi hold a thread while a visitor reads.
"""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIApplication

from django.template.loader import render_to_string

from accounts.database import release_connection
from ers_site import request_limits
from ers_site.request_limits import RequestRejected
from games import cores
from games.replays.file import MEBIBYTE

# A longer body waits on disk, and a longer answer is made as it is read. So a crowd takes little memory.
PIECE = 64 * 1024
# Bytes a second for all of a process's long answers together, since the loop that sends them runs games too.
RATE = 48 * MEBIBYTE
# Requests a second for matches' pages, and for replays. A link that a crowd opens at once would otherwise
# keep every thread busy, and the games would get only their share of the interpreter.
REPLAYS_RATE = 50
# Seconds. It is well under the time that a dealt match waits for its players, and a page may wait longer.
DELAY_REPORTS = 8
# Seconds for which a page waits for the one before it. Two threads that share the GIL both finish later than
# they would in turn, and hold the games up more. A page that takes longer is probably waiting for something.
TURN = 0.08


def environ(scope: Any, body: IO[bytes]) -> dict[str, Any]:
    """The request as WSGI describes it. `body` is whole, and is rewound."""
    host, port = scope.get("server") or ("unknown", 0)
    found: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        key = name if name == "CONTENT_TYPE" else f"HTTP_{name}"
        joint = "; " if name == "COOKIE" else ","
        found[key] = found[key] + joint + value if key in found else value
    size = body.seek(0, 2)
    body.seek(0)
    return found | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode(errors="replace").decode("latin-1"),
        "QUERY_STRING": scope.get("query_string", b"").decode("latin-1"),
        "CONTENT_LENGTH": str(size),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }


class Answer:
    """One request's answer. Its methods block, and may each run on a different thread."""

    def __init__(self, site: WSGIApplication, request: dict[str, Any]) -> None:
        self._response: Iterable[bytes] = site(request, self._start)
        self._pieces: Iterator[bytes] = iter(self._response)
        self._is_streamed = getattr(self._response, "streaming", True)
        self.is_finished = False
        self.first = self.read()

    def _start(self, status: str, headers: list[tuple[str, str]], _fault: Any = None) -> Any:
        self.status = int(status.split()[0])
        self.headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]

    def read(self) -> bytes:
        gathered, has_more = b"", False
        try:
            for piece in self._pieces:
                gathered += piece
                if has_more := len(gathered) >= PIECE and self._is_streamed:
                    break
            return gathered
        finally:
            release_connection()
            if not has_more:
                self.close()

    def close(self) -> None:
        self.is_finished = True
        if hasattr(self._response, "close"):
            self._response.close()


class Throttle:
    """Spaces pieces out in time, in the order in which they ask."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._free_at = 0.0

    def is_booked_until(self, time: float) -> bool:
        return self._free_at > time

    def delay(self, size: int, now: float) -> float:
        """The seconds until a piece of this size may go."""
        start = max(now, self._free_at)
        self._free_at = start + size / self._rate
        return start - now


class PageThreads:
    """An ASGI app. A visitor who is slow to send, or to read, holds no thread.

    `report_delay` is given a table's code again and again while a request for its page is kept waiting.
    """

    def __init__(self, site: WSGIApplication, report_delay: Callable[[str], None] = lambda _: None) -> None:
        self._site = site
        self._report_delay = report_delay
        self._throttle = Throttle(RATE)
        self._match_pages, self._replays = Throttle(REPLAYS_RATE), Throttle(REPLAYS_RATE)
        self._latest_page: asyncio.Event | None = None  # set once it has been made
        # Hashing a password and compressing a replay release the GIL, and so can use other cores.
        self._threads = {
            pool: ThreadPoolExecutor(places, pool, None if pool == "pages" else cores.unpin)
            for pool, places in request_limits.POOL_SIZES.items()
        }

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        pool = request_limits.pool_for(scope["method"], scope["path"])
        try:
            with SpooledTemporaryFile(PIECE) as body:
                if not await request_limits.take_body(scope["path"], receive, body):
                    return
                if pool == "pages" and request_limits.is_about_a_match(scope["path"]):
                    await self._space_out()
                leaving = asyncio.ensure_future(receive())
                try:
                    async with self._after_the_last_page() if pool == "pages" else nullcontext():
                        answer = await self._wait_turn(pool, environ(scope, body), leaving)
                    if answer:
                        await self._send(self._threads[pool], answer, send, leaving.done)
                finally:
                    leaving.cancel()
        except RequestRejected as refusal:
            for message in refusal.messages:
                await send(message)

    @asynccontextmanager
    async def _after_the_last_page(self) -> AsyncIterator[None]:
        last, self._latest_page = self._latest_page, (own := asyncio.Event())
        try:
            if last and not last.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(TURN):
                        await last.wait()
            yield
        finally:
            own.set()

    async def _space_out(self) -> None:
        now = time.monotonic()
        if self._match_pages.is_booked_until(now + request_limits.LONGEST_WAIT):
            raise RequestRejected(503, render_to_string("503.html"))
        await asyncio.sleep(self._match_pages.delay(1, now))

    def _answer(self, pool: str, request: dict[str, Any]) -> Answer:
        # Replays wait here rather than before their pool, where a crowd gathers while one is prepared.
        if pool == "replays":
            time.sleep(self._replays.delay(1, time.monotonic()))
        return Answer(self._site, request)

    async def _wait_turn(self, pool: str, request: dict[str, Any], leaving: Any) -> Answer | None:
        work = self._threads[pool].submit(self._answer, pool, request)
        answer, patience = asyncio.wrap_future(work), request_limits.patience(pool)
        code = request_limits.table_of(request["PATH_INFO"])
        reporting = asyncio.create_task(self._keep_reporting(code)) if code else None
        try:
            await asyncio.wait([answer, leaving], timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        finally:
            if reporting:
                reporting.cancel()
        if not work.cancel():  # it has begun
            return await answer
        if leaving.done():
            return None
        raise RequestRejected(503, render_to_string("503.html"))

    async def _keep_reporting(self, code: str) -> None:
        while True:
            await asyncio.sleep(DELAY_REPORTS)
            self._report_delay(code)

    async def _send(
        self, threads: ThreadPoolExecutor, answer: Answer, send: Any, has_left: Callable[[], bool]
    ) -> None:
        try:
            await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
            piece = answer.first
            while not (answer.is_finished or has_left()):
                await send({"type": "http.response.body", "body": piece, "more_body": True})
                await asyncio.sleep(self._throttle.delay(len(piece), time.monotonic()))
                piece = await asyncio.wrap_future(threads.submit(answer.read))
            await send({"type": "http.response.body", "body": piece})
        finally:
            if not answer.is_finished:
                threads.submit(answer.close)
