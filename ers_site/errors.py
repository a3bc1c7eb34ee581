"""What a visitor gets when a page cannot be made."""

import sys

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from games.api.errors import explain
from games.outages import OUTAGES


def is_api(path: str) -> bool:
    return path.startswith("/api/v1/")


def malformed(path: str) -> HttpResponse:
    return explain(BadRequest()) if is_api(path) else HttpResponse(render_to_string("400.html"), status=400)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return malformed(request.path)


def error_page(request: HttpRequest) -> HttpResponse:
    """The 500 handler. Unlike a middleware, it also gets the exceptions that other middleware raises."""
    fault = sys.exception()
    if fault and is_api(request.path):
        return explain(fault)
    if isinstance(fault, OUTAGES):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return defaults.server_error(request)
