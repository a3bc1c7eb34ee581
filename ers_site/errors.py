"""What a visitor gets when a page cannot be made."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from ers_site.outages import FAULTS
from games.api.errors import explain


def error_page(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which unlike a middleware also hears of a fault in another middleware."""
    fault = sys.exception()
    if fault and request.path.startswith("/api/v1/"):
        return explain(fault)
    if isinstance(fault, FAULTS):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return server_error(request)
