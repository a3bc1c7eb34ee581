"""Shows dates in the reader's time zone, which the pages' script puts in a cookie."""

import re
from collections.abc import Callable
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "time_zone"
_NAME = re.compile(r"[A-Z][\w+-]{0,30}(/[A-Z][\w+-]{0,30}){0,2}", re.ASCII)

Handler = Callable[[HttpRequest], HttpResponse]


def in_readers_zone(get_response: Handler) -> Handler:
    def answer(request: HttpRequest) -> HttpResponse:
        with timezone.override(_zone_named(request.COOKIES.get(COOKIE, ""))):
            return get_response(request)

    return answer


def _zone_named(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if _NAME.fullmatch(name) else None
    except (ZoneInfoNotFoundError, ValueError, OSError):  # a name may be a folder's, such as "Europe"
        return None
