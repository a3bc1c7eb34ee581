"""What a visitor gets while the database or the store is down."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error
from redis import RedisError

from games.live.store.base import StoreDown

FAULTS = (OperationalError, InterfaceError, StoreDown, RedisError)


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


def error_page(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which unlike a middleware also hears of a fault in another middleware."""
    if isinstance(sys.exception(), FAULTS):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return server_error(request)
