"""`ers`, with more pages: a very long answer, counts of how far it got, and an answer that breaks off."""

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


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "ers_site.settings"
    django.setup()
    get_resolver().url_patterns.extend(
        [
            path("long", long_answer),
            path("made", lambda request: HttpResponse(str(len(made)))),
            path("closed", lambda request: HttpResponse(str(len(closed)))),
            path("broken", broken_answer),
        ]
    )
    cli.main()
