"""Plain HTTP requests to a site."""

import html
import re
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode, urlsplit

from .process import PATIENCE


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


def fetch(url, form=None, **headers):
    """GET, or POST a form or bytes. Redirects are not followed. A _ in a header name is a hyphen."""
    parts = urlsplit(url)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if isinstance(form, dict):
        form, headers["Content-Type"] = urlencode(form), "application/x-www-form-urlencoded"
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    try:
        target = parts._replace(scheme="", netloc="").geturl()
        connection.request("GET" if form is None else "POST", target, form, headers)
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def without_tokens(page):
    """A CSRF token is random, and now and then holds the short text that a test says is absent."""
    return re.sub(r'(name="csrfmiddlewaretoken" value=")\w+', r"\1", page)


def whole_page(client, path):
    """A page from Django's test client, followed by the parts that its script would fetch."""
    page = client.get(path).text
    later = re.findall(r'data-parts="([^"]+)"|data-live="([^"]+)"></', page)
    return page + "".join(client.get(html.unescape("".join(address))).text for address in later)
