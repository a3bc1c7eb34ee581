"""`ers`, with more pages: a very long answer, counts of how far it got, an answer that breaks off, and a
count of the connections in memory."""

import gc
import os

import django
from django.db import OperationalError
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import get_resolver, path

from ers_site import cli

MEBIBYTE = 1024 * 1024
made, closed = [], []


def long_answer(request):
    def pieces():
        try:
            for _ in range(40):
                made.append(MEBIBYTE)
                yield bytes(MEBIBYTE)
        finally:
            closed.append(True)

    return StreamingHttpResponse(pieces())


def broken_answer(request):
    def pieces():
        yield bytes(MEBIBYTE)
        raise OperationalError("The database has gone.")

    return StreamingHttpResponse(pieces())


def connections_in_memory(request):
    """From the first time that it is asked, no cycle is collected."""
    gc.disable()
    kinds = ("_Socket", "TableConsumer", "_Request")
    held = [each for each in gc.get_objects() if type(each).__name__ in kinds]
    return HttpResponse(str(sum(getattr(each, "path", None) != b"/held" for each in held)))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "ers_site.settings"
    django.setup()
    get_resolver().url_patterns.extend(
        [
            path("long", long_answer),
            path("made", lambda request: HttpResponse(str(len(made)))),
            path("closed", lambda request: HttpResponse(str(len(closed)))),
            path("held", connections_in_memory),
            path("broken", broken_answer),
        ]
    )
    cli.main()
