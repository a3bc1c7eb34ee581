"""The page that a code belongs to, such as a room's.

The one through which a visitor came to a table is kept in their session, since a table's code must not lead
anyone else there.
"""

from typing import NamedTuple

from django.dispatch import Signal
from django.http import HttpRequest

_SESSION_KEY = "table_homes"
_KEPT = 10

# No table has `code`. A receiver returns the path to which it leads `user_id`, or None.
unknown_code = Signal()


class Home(NamedTuple):
    path: str
    title: str


def remember(request: HttpRequest, code: str, home: Home) -> None:
    others = [each for each in request.session.get(_SESSION_KEY, []) if each[0] != code]
    request.session[_SESSION_KEY] = [[code, *home], *others][:_KEPT]


def home_of(request: HttpRequest, code: str) -> Home | None:
    return next((Home(*rest) for each, *rest in request.session.get(_SESSION_KEY, []) if each == code), None)


def instead_of_table(request: HttpRequest, code: str) -> str | None:
    if home := home_of(request, code):
        return home.path
    answers = unknown_code.send(Home, code=code, user_id=request.user.pk)
    return next((str(path) for _, path in answers if path), None)
