"""Remembers the page through which a visitor came to a table, such as a room's.

It is kept in their session, since a table's code must not lead anyone else to that page.
"""

from typing import NamedTuple

from django.http import HttpRequest

_SESSION_KEY = "table_homes"
_KEPT = 10


class Home(NamedTuple):
    path: str
    title: str


def remember(request: HttpRequest, code: str, home: Home) -> None:
    others = [each for each in request.session.get(_SESSION_KEY, []) if each[0] != code]
    request.session[_SESSION_KEY] = [[code, *home], *others][:_KEPT]


def home_of(request: HttpRequest, code: str) -> Home | None:
    return next((Home(*rest) for each, *rest in request.session.get(_SESSION_KEY, []) if each == code), None)
