"""Sends every route requests that are wrong in a few places, through the site's own ASGI app.

For a longer run, on an empty data folder:
    ers shell -c "from tests.access.fuzzing import main; main(seed=7, count=20_000)"
"""

import asyncio
import json
import logging
import re
import traceback
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch
from urllib.parse import parse_qsl, quote, unquote, urlencode

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.cache import cache
from django.core.management import call_command
from django.db import close_old_connections, transaction
from django.test import Client, override_settings

from accounts.models import Mail
from ers_site import page_threads
from tests.games.ladder.club import open_store

from .routes import ALL, NEW_PASSWORD, NO_METHOD, PASSWORD, ROUTES, Route
from .world import World

TOKEN = b"x" * 32
FORM = b"application/x-www-form-urlencoded"
VALUES = [
    *b"""
    \0 a\0b \xff\xfe \xed\xa0\x80 % %zz -1 0 1 1.5 1e999 nan 2147483648 9223372036854775808
    -9223372036854775809 //[ http://[::1 //a:b //] javascript:a /\\ .. ../.. ' " \\ <b> {0} %s * , ; = _ -
    __ . 1.1 -0 1,2 [] {} null [1] "\\000" "\\ud800" {"a":"\\ud800"} {"a":"\\u0000"} {"a":1e999} 0000-00-00
    0001-01-01 9999-12-31 0001-01-01T00:00:00+23:59 9999-12-31T23:59:59-23:59 99999999999999999-a a@ a@[
    a@b..c a@\xc3\xbc.example.org \xc3\xbc@example.org fe80::1%a ::ffff:1.2.3.4 1.2.3.4:5 bytes=9-1 bytes=-0
    en;q=x en-\xff on true
    """.split(),
    *(text.encode() for text in ("²", "٣", "ß" * 24, "ﷺ" * 24, "İ" * 24, "//a℀b", "\u202e", "\u2028", "🃏")),
    *(b"", b" ", b"a\r\nb: c", b"/\n", b"9" * 30, b"9" * 5000, b"a" * 9000, b"[" * 5000, b"a-" * 300),
    *(
        b"Thu, 01 Jan 99999999999 00:00:00 GMT",
        b"Mon, 99 Jan 0000 00:00:00 GMT",
        b"bytes=" + b"9" * 5000 + b"-",
    ),
]
CHARSETS = (
    b"utf8 latin-1 utf-16 utf-7 hex rot13 idna punycode unicode_escape undefined nope \xff a%00 \0".split()
)
HEADERS = b"""host origin referer accept accept-language accept-encoding user-agent authorization range cookie
    if-none-match if-match if-modified-since if-unmodified-since content-length content-type x-csrftoken
    x-forwarded-for x-forwarded-proto x-requested-with""".split()
COOKIES = b"sessionid csrftoken django_language messages".split()
# Each page adds the names in its own forms and links.
NAMES = "next page cursor card q p o e all _popup _to_field _changelist_filters term email bot language"
MORE_ROUTES = [
    Route("/static/probe.js", ALL, NO_METHOD),
    Route("/matches/?since=2020-01-01&until=2999-01-01&player=Pia&pool=duel", ALL, NO_METHOD),
    Route("/api/v1/matches?since=2020-01-01&until=2999-01-01&player=Pia&limit=1", ALL, NO_METHOD),
    Route("/accounts/2fa/authenticate/", {"halfway": "200"}, {"halfway": "200"}, {"code": "123456"}),
    Route("/accounts/password/reset/key/{reset}/", {"reset": "200"}, {"reset": "200"}, NEW_PASSWORD),
    *(
        Route("/accounts/email/", ALL, ALL, {action: "", "email": "pia@example.org"})
        for action in ("action_send", "action_remove", "action_primary")
    ),
]


@dataclass
class Request:
    method: str
    path: bytes
    query: dict = field(default_factory=dict)
    form: dict = field(default_factory=dict)
    cookies: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    raw_query: bytes = b""
    raw_body: bytes | None = None

    @property
    def body(self):
        return urlencode(self.form, doseq=True).encode() if self.raw_body is None else self.raw_body

    @property
    def scope(self):
        cookies = b"; ".join(b"=".join(pair) for pair in ({b"csrftoken": TOKEN} | self.cookies).items())
        usual = {b"host": b"localhost", b"cookie": cookies, b"x-csrftoken": TOKEN, b"content-type": FORM}
        headers = usual | {b"content-length": b"%d" % len(self.body)} | self.headers
        return {
            "type": "http",
            "http_version": "1.1",
            "method": self.method,
            "path": unquote(self.path),
            "raw_path": self.path,
            "query_string": urlencode(self.query, doseq=True).encode() + self.raw_query,
            # No server lets a line break into a header.
            "headers": [(name, re.sub(rb"[\r\n]", b" ", value)) for name, value in headers.items()],
            "client": ("127.0.0.1", 1),
            "server": ("127.0.0.1", 80),
        }


# The requests that are too rare to leave to chance, which every run sends first, as a superuser.
KNOWN = [
    Request("GET", b"/accounts/login/", {"next": "//["}, cookies={b"sessionid": b""}),
    Request("GET", b"/", cookies={b"sessionid": b'"abcdefgh\\000"'}),
    Request("GET", b"/t/%00/"),
    Request("GET", b"/", {"a": "ä"}, headers={b"content-type": b"text/plain; charset=hex"}),
    Request("POST", b"/nothing/", headers={b"content-length": b"x"}),
    Request("POST", b"/accounts/preferences/", headers={b"content-type": b"multipart/form-data; boundary=B"}),
    Request("GET", b"/admin/auth/group/", {"name__regex": "["}),
    Request("POST", b"/admin/auth/group/add/", form={"name": "A", "permissions": "9" * 30}),
    Request("POST", b"/accounts/login/", headers={b"content-type": FORM + b"; charset=utf-16"}),
    Request("GET", b"/", headers={b"content-type": b"text/plain; a*=nope''%41"}),
]


def spoil(request, names, rng):
    """Make one thing wrong."""
    value, name = rng.choice(VALUES), rng.choice(names)
    fields = request.form if request.method == "POST" and rng.random() < 0.8 else request.query
    kind = rng.choices(
        ["field", "filled", "path", "header", "cookie", "charset", "multipart", "body", "query", "method"],
        [30, 20, 10, 14, 5, 4, 6, 4, 3, 2],
    )[0]
    if kind in ("field", "filled"):
        name = rng.choice(list(fields)) if kind == "filled" and fields else name
        fields[name] = rng.choice([[value], [value], [value], [value, rng.choice(VALUES)]])
    elif kind == "path":
        parts = request.path.split(b"/")
        at = rng.choice([at for at, part in enumerate(parts) if part and at > 1] or [1])
        parts[at] = rng.choice([b"", b"", parts[at], b"1-"]) + quote(value, safe="").encode()
        request.path = b"/".join(parts)
    elif kind == "header":
        request.headers[rng.choice(HEADERS)] = value
    elif kind == "cookie":
        request.cookies[rng.choice(COOKIES)] = rng.choice([value, b'"abcdefgh%s"' % value.strip(b'"')])
    elif kind == "charset":
        media = rng.choice([FORM, b"text/plain", b"application/json", b"multipart/form-data; boundary=B"])
        request.headers[b"content-type"] = media + _parameter(b"charset", rng)
    elif kind == "multipart":
        request.headers[b"content-type"] = b"multipart/form-data; boundary=" + rng.choice(
            [b"B"] * 5 + [value]
        )
        extras = [b"", b'; filename="%s"' % value, _parameter(b"filename", rng), _parameter(b"name", rng)]
        extras += [
            b"\r\nContent-Transfer-Encoding: base64",
            b"\r\nContent-Type: a/b" + _parameter(b"charset", rng),
        ]
        part = b'--B\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        parts = [part % (key.encode(), b"", str(text).encode()) for key, text in request.form.items()]
        parts.append(part % (name.encode(), rng.choice(extras), value))
        request.raw_body = b"".join(parts) + rng.choice([b"--B--\r\n", b""])
    elif kind == "body":
        request.raw_body = rng.choice([value, b"\x1f\x8b" + value, b"a=1&" * 1001, b'{"a": %s}' % value])
    elif kind == "query":
        request.raw_query = b"&" + rng.choice([value, value + b"=1", b"a=1&" * 1001])
    else:
        request.method = rng.choice(["HEAD", "PUT", "DELETE", "OPTIONS", "TRACE", "ODD"])


def _parameter(name, rng):
    return rng.choice([b"; %s=%s", b"; %s*=%s''%%41%%ff", b"; %s*0*=%s''a; a*1=b; a*=c"]) % (
        name,
        rng.choice(CHARSETS),
    )


class _MainThread:
    """Makes pages on the thread whose transaction undoes each request."""

    def __init__(self, *_):
        pass

    def submit(self, work, *args):
        future = asyncio.run_coroutine_threadsafe(sync_to_async(work)(*args), asyncio.get_running_loop())
        future.cancel = lambda: False
        return future


class Fuzzer(logging.Handler):
    """It also hears the log, since a traceback there is a fault even behind a polite answer."""

    def __init__(self, application, world):
        super().__init__()
        self.application, self.names = application, dict(world.names)
        self.sessions = self._open_sessions(world)
        self.statuses, self.faults = Counter(), {}
        self._fields, self._request = {}, None
        self.setFormatter(logging.getLogger().handlers[0].formatter)
        logging.getLogger().handlers = [self]

    def _open_sessions(self, world):
        """Everyone has just typed their password, and two more are halfway in, so that no form is shut."""
        for key in world.sessions.values():
            world.client.cookies["sessionid"] = key
            world.client.post("/accounts/reauthenticate/", {"password": PASSWORD})
        halfway, reset = Client(), Client()
        halfway.post("/accounts/login/", {"login": "Pia", "password": PASSWORD})
        reset.post("/accounts/password/reset/", {"email": "suspect@example.org"})
        link = re.search(r"/accounts/\S+", Mail.objects.latest("pk").body)[0]
        self.names["reset"] = reset.get(link).url.split("/")[-2]
        return world.sessions | {"halfway": halfway.session.session_key, "reset": reset.session.session_key}

    def emit(self, record):
        if "Traceback (most recent call last)" in (text := self.format(record)):
            self._note(text)

    def _note(self, text):
        lines = text.strip().splitlines()
        place = next((line for line in reversed(lines) if line.startswith("  File")), text)
        request = re.sub(r"(.{1,4}?)\1{20,}", r"\1…", repr(self._request))
        self.faults.setdefault(place, "\n".join([request, *(line[:200] for line in lines[-7:])]))

    def send(self, request):
        """Returns the answer's text. The database is rolled back."""
        self._request, answer = request, []
        cache.clear()
        with transaction.atomic():
            try:
                async_to_sync(self._exchange)(request, answer)
                self.statuses[answer[0]["status"]] += 1
            except Exception:
                self._note(traceback.format_exc())
            transaction.set_rollback(True)
        return b"".join(message.get("body", b"") for message in answer).decode(errors="replace")

    async def _exchange(self, request, answer):
        incoming = asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": request.body})

        async def keep(message):
            answer.append(message)

        await self.application(request.scope, incoming.get, keep)

    def probe(self, route, rng):
        can_post = any(due != "405" and due != "login" for due in route.post.values())
        method = "POST" if can_post and rng.random() < (0.7 if route.form else 0.3) else "GET"
        dues = getattr(route, method.lower())
        welcome = [role for role, due in dues.items() if due in ("200", "reauth") or due.endswith("+")]
        request = self._honest(route, method, rng.choice(welcome or list(dues)[-1:]))
        if route.path not in self._fields:
            page = self.send(self._honest(route, "GET", (welcome or list(dues))[-1]))
            found = re.findall(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"|[?;&](\w+)=', page)
            self._fields[route.path] = sorted({a or b for a, b in found} - {"csrfmiddlewaretoken"})
        for _ in range(rng.choice([1, 1, 2, 3])):
            spoil(request, self._fields[route.path] * 4 + NAMES.split(), rng)
        self.send(request)

    def _honest(self, route, method, role):
        path, _, query = route.path.format(**self.names).partition("?")
        request = Request(method, path.encode(), dict(parse_qsl(query)))
        request.cookies[b"sessionid"] = self.sessions[role].encode()
        if isinstance(route.form, str):
            request.raw_body, request.headers[b"content-type"] = route.form.encode(), b"application/json"
        elif method == "POST":
            request.form = {name: value.format(**self.names) for name, value in (route.form or {}).items()}
        return request


@override_settings(
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    ALLOWED_HOSTS=["localhost", "testserver"],
    ALLAUTH_TRUSTED_PROXY_COUNT=1,
)
def main(seed, count):
    """Prints, as JSON, how often each status came and one request for each place that failed."""
    call_command("migrate", verbosity=0)
    settings.STATIC_ROOT.mkdir(parents=True, exist_ok=True)
    (settings.STATIC_ROOT / "probe.js").write_text("// A file to ask for.\n")
    with patch.object(page_threads, "ThreadPoolExecutor", _MainThread):
        from ers_site.asgi import application

    # No worker runs here, which this page would rightly answer with a 503.
    rng, routes = Random(seed), [route for route in ROUTES + MORE_ROUTES if route.path != "/readyz"]
    with open_store():
        with transaction.atomic():
            fuzzer = Fuzzer(application, World())
        # These would close the connection inside the transaction that undoes each request.
        for signal in (signals.request_started, signals.request_finished):
            signal.disconnect(close_old_connections)
        for request in KNOWN:
            request.cookies.setdefault(b"sessionid", fuzzer.sessions["owner"].encode())
            fuzzer.send(request)
        for number in range(count):
            fuzzer.probe(routes[number % len(routes)], rng)
    print(json.dumps({"statuses": fuzzer.statuses, "faults": list(fuzzer.faults.values())}))  # noqa: T201
