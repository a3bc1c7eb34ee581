"""A school signs in: 120 people from one address in 3 s, while someone else reads pages."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

import psutil

from bench.figures import percentile, print_table
from bench.rushes.stage import running_site

PEOPLE = 120
WITHIN = 3  # seconds
PATIENCE = 150  # seconds
SLOWEST_PAGE = 2  # seconds
MOST_GROWTH = 100  # MB for each web process
PASSWORD = "seven-of-hearts"
PAGES = ("/", "/leaderboard/", "/matches/", "/accounts/login/")

# Everyone shares one hash at the site's full strength, since making 120 would take as long as the rush.
_MAKE_PUPILS = """
from django.contrib.auth.hashers import make_password
from accounts.models import User
hashed = make_password({password!r})
for number in range({count}):
    User.objects.create(username=f"Pupil {{number}}", password=hashed)
"""

Timed = tuple[str, float]  # what came back, and the seconds that it took


def _ask(url: str, path: str, form: dict[str, str] | None = None) -> Timed:
    token, began = "x" * 32, time.monotonic()
    headers = {
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
    try:
        connection.request("POST" if form else "GET", path, urlencode(form or {}), headers)
        reply = connection.getresponse()
        reply.read()
        is_in = reply.status == 302 and "sessionid=" in reply.getheader("Set-Cookie", "")
        return "in" if is_in else str(reply.status), time.monotonic() - began
    except OSError as error:
        return type(error).__name__, time.monotonic() - began
    finally:
        connection.close()


def _sign_in(urls: Sequence[str], number: int, delay: float) -> Timed:
    time.sleep(delay)
    form = {"login": f"Pupil {number}", "password": PASSWORD}
    return _ask(urls[number % len(urls)], "/accounts/login/", form)


def _read_pages(urls: Sequence[str]) -> list[Timed]:
    return [_ask(url, page) for page in PAGES for url in urls]


def _row(name: str, answers: Sequence[Timed]) -> list[object]:
    counts = ", ".join(f"{count} × {what}" for what, count in Counter(what for what, _ in answers).items())
    return [name, counts, *(f"{percentile((took for _, took in answers), at):.2f} s" for at in (0.5, 1))]


def _rush(site: Any, people: int) -> list[str]:
    site.shell(_MAKE_PUPILS.format(password=PASSWORD, count=people + 1))
    webs = [psutil.Process(process.pid) for name, process in site.processes.items() if name.startswith("web")]
    _read_pages(site.urls)  # The first reading compiles the templates.
    calm, alone = _read_pages(site.urls), _sign_in(site.urls, people, 0)
    before, growth, pages = [web.memory_info().rss for web in webs], 0.0, []
    with ThreadPoolExecutor(people) as threads:
        rush = [threads.submit(_sign_in, site.urls, n, n * WITHIN / PEOPLE) for n in range(people)]
        while not all(each.done() for each in rush):
            pages += _read_pages(site.urls)
            for web, was in zip(webs, before, strict=True):
                growth = max(growth, (web.memory_info().rss - was) / 1e6)
            time.sleep(0.25)
    sign_ins = [each.result() for each in rush]
    rows = {
        "One sign-in alone": [alone],
        "The rush": sign_ins,
        "Pages before": calm,
        "Pages meanwhile": pages,
    }
    print_table(("Requests", "Answers", "Median", "Slowest"), (_row(*row) for row in rows.items()))
    print(f"A web process grew by at most {growth:.0f} MB.\n", flush=True)
    targets = {
        f"All {people} get in": all(what == "in" for what, _ in sign_ins),
        "Other pages answer": {what for what, _ in pages} == {"200"},
        f"No other page takes over {SLOWEST_PAGE} s": people < PEOPLE
        or all(took <= SLOWEST_PAGE for _, took in pages),
        f"No web process grows by over {MOST_GROWTH} MB": growth <= MOST_GROWTH,
    }
    return [target for target, is_met in targets.items() if not is_met]


async def sign_in_rush(*, on_redis: bool, short: bool, **settings: Any) -> list[str]:
    """Returns the targets that were missed. The short form is the rush's first second, with 40 people."""
    with running_site(on_redis, **settings) as site:
        return await asyncio.to_thread(_rush, site, PEOPLE // WITHIN if short else PEOPLE)
