"""Refuses what no view should have to think about: requests that cannot be decoded, and NULs.

Past here, the path, the query and the form are text that either database can hold.
"""

import codecs
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from ers_site import errors
from games.api.errors import holds_nul

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
# What Python's codecs and its parser of headers raise for an odd charset, and Django lets through.
_UNDECODABLE = (ValueError, LookupError, TypeError)


def refusing_undecodable(site: WSGIApplication) -> WSGIApplication:
    """Django reads Content-Type as it makes the request, before any middleware can catch an error."""

    def check(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        try:
            if environ.get("CONTENT_TYPE"):
                WSGIRequest(dict(environ))
        except (*_UNDECODABLE, SuspiciousOperation):
            refusal = errors.malformed(environ["PATH_INFO"])
            start(f"{refusal.status_code} {refusal.reason_phrase}", list(refusal.items()))
            return refusal
        return site(environ, start)

    return check


class RefuseBadInput(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        charset = request.encoding or "utf-8"
        if request.encoding:
            # Everything here is UTF-8. Django would decode even the query in the body's charset.
            request.encoding = "utf-8"
        if errors.is_api(request.path):
            return None
        is_form = request.method == "POST" and request.content_type in _FORMS
        if is_form and codecs.lookup(charset).name not in ("utf-8", "ascii"):
            return errors.malformed(request.path)
        try:
            if is_form:
                _ = request.body  # Parsing would use it up, and a view that wants JSON still reads it.
            is_sound = not _with_nul(request.GET) and not _with_nul(request.POST)
        except _UNDECODABLE:
            is_sound = False
        return None if is_sound else errors.malformed(request.path)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if errors.is_api(request.path):
            names = [name for name, value in kwargs.items() if "\0" in str(value)] + _with_nul(request.GET)
            return holds_nul(names[0]) if names else None
        if "\0" in request.path:
            raise Http404
        return None


def _with_nul(fields: QueryDict) -> list[str]:
    return [name for name, values in fields.lists() if "\0" in "".join([name, *values])]
