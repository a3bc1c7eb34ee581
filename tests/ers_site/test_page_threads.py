import asyncio
import io
import threading

import pytest

from ers_site import page_threads, request_limits
from ers_site.page_threads import PIECE, PageThreads, Throttle, environ
from ers_site.request_limits import POOL_SIZES, with_plain_headers


class Pages:
    """Stands for Django. It answers once it is told to."""

    def __init__(self):
        self.begun, self.may_answer = [], threading.Event()
        self._news = threading.Condition()

    def __call__(self, request, start):
        with self._news:
            self.begun.append(request["PATH_INFO"])
            self._news.notify_all()
        self.may_answer.wait()
        start("200 OK", [])
        return [b"page"]

    async def have_begun(self, count):
        def wait():
            with self._news:
                assert self._news.wait_for(lambda: len(self.begun) >= count, 60)

        await asyncio.to_thread(wait)


@pytest.fixture
def pages():
    yield (pages := Pages())
    pages.may_answer.set()


def ask(site, path, method="GET", *, is_whole=True, is_read=True, leaves=False):
    async def visit():
        parts, answers = asyncio.Queue(), []
        parts.put_nowait({"type": "http.request", "body": b"x", "more_body": not is_whole})
        if leaves:
            parts.put_nowait({"type": "http.disconnect"})

        async def read(message):
            answers.append(message)
            if not is_read:
                await asyncio.Future()

        await site({"method": method, "path": path, "headers": []}, parts.get, read)
        return answers and answers[0]["status"]

    return asyncio.create_task(visit())


async def test_a_rush_of_one_kind_waits_its_turn_and_holds_up_no_other(pages):
    site = PageThreads(pages)
    rush = [ask(site, "/accounts/login/", "POST") for _ in range(30)]
    others = [ask(site, "/"), ask(site, "/healthz")]
    await pages.have_begun(POOL_SIZES["passwords"] + 2)
    assert sorted(pages.begun) == ["/", *["/accounts/login/"] * POOL_SIZES["passwords"], "/healthz"]
    pages.may_answer.set()
    assert await asyncio.gather(*rush, *others) == [200] * 32


async def test_pages_are_made_one_after_another_until_one_takes_long(pages, monkeypatch):
    site = PageThreads(pages)
    monkeypatch.setattr(page_threads, "TURN", 3600)
    asked = [ask(site, "/first"), ask(site, "/patient"), ask(site, "/healthz")]
    await pages.have_begun(2)
    monkeypatch.setattr(page_threads, "TURN", 0)
    asked.append(ask(site, "/tired"))
    await pages.have_begun(3)
    assert sorted(pages.begun) == ["/first", "/healthz", "/tired"]
    pages.may_answer.set()
    assert await asyncio.gather(*asked) == [200] * 4


async def test_slow_senders_and_slow_readers_hold_no_place(pages):
    site = PageThreads(pages)
    pages.may_answer.set()
    slow = [ask(site, "/", is_whole=False) for _ in range(9)]
    slow += [ask(site, "/", is_read=False) for _ in range(9)]
    await pages.have_begun(9)
    assert await ask(site, "/") == 200
    for each in slow:
        each.cancel()


async def test_no_page_is_made_for_a_visitor_who_has_left_or_has_waited_too_long(pages, monkeypatch):
    site = PageThreads(pages)
    first = [ask(site, "/") for _ in range(POOL_SIZES["pages"])]
    await pages.have_begun(len(first))
    assert await ask(site, "/left", leaves=True) == []
    monkeypatch.setattr(request_limits, "LONGEST_WAIT", 0)
    assert await ask(site, "/late") == 503
    pages.may_answer.set()
    assert await asyncio.gather(*first, ask(site, "/accounts/login/", "POST")) == [200] * (len(first) + 1)
    assert not {"/left", "/late"} & set(pages.begun)


async def test_a_long_answer_is_made_only_as_it_is_read_and_is_closed_when_its_reader_leaves():
    made, closed, incoming, sent = [], threading.Event(), asyncio.Queue(), []

    def endless(request, start):
        start("200 OK", [])
        try:
            while True:
                made.append(PIECE)
                yield bytes(PIECE)
        finally:
            closed.set()

    async def read(message):
        sent.append(message)
        if len(sent) == 4:
            incoming.put_nowait({"type": "http.disconnect"})

    incoming.put_nowait({"type": "http.request"})
    await PageThreads(endless)({"method": "GET", "path": "/", "headers": []}, incoming.get, read)
    assert await asyncio.to_thread(closed.wait, 60)
    assert len(made) <= 5


def test_the_length_of_a_body_is_what_arrived_and_cookies_are_joined():
    headers = [(b"content-length", b"9"), (b"cookie", b"a=1"), (b"cookie", b"b=2")]
    found = environ({"method": "POST", "path": "/ä", "headers": headers}, io.BytesIO(b"abc"))
    assert (found["CONTENT_LENGTH"], found["HTTP_COOKIE"], found["PATH_INFO"]) == ("3", "a=1; b=2", "/Ã¤")


def test_the_throttle_spaces_pieces_out_and_saves_up_nothing():
    throttle = Throttle(rate=100)
    assert [throttle.delay(50, now=10) for _ in range(3)] == [0, 0.5, 1]
    assert [throttle.is_booked_until(time) for time in (11.4, 11.5)] == [True, False]
    assert [throttle.delay(50, now=99) for _ in range(2)] == [0, 0.5]


async def test_a_header_cannot_pass_for_another_by_an_underscore():
    seen = []

    async def site(scope, receive, send):
        seen.extend(scope["headers"])

    headers = [(b"X-Forwarded-For", b"192.0.2.1"), (b"x_forwarded_for", b"192.0.2.2")]
    await with_plain_headers(site)({"headers": headers}, None, None)
    assert seen == [(b"x-forwarded-for", b"192.0.2.1")]


async def test_a_table_is_told_for_as_long_as_its_page_is_kept_waiting(pages, monkeypatch):
    monkeypatch.setattr(page_threads, "DELAY_REPORTS", 0)
    told = asyncio.Queue()
    site = PageThreads(pages, told.put_nowait)
    visits = [ask(site, path) for path in ["/"] * 5 + ["/t/OTHER2/qr.svg", "/t/FKPR9N/"]]
    assert [await told.get() for _ in range(3)] == ["FKPR9N"] * 3
    pages.may_answer.set()
    await asyncio.gather(*visits)
    reports = told.qsize()
    assert await ask(site, "/") == 200
    assert told.qsize() == reports
