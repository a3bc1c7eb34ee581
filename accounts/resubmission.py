"""Answers an account form that is sent twice as it was answered the first time.

On a double tap the browser drops the first answer, with its cookies. By then the name is taken, the code is
spent or the session is replaced, so running the view again could only fail and leave the player signed out.
"""

import re
import time
from collections.abc import Callable, Mapping
from http.cookies import SimpleCookie

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

REMEMBERED = 10  # seconds
LONGEST_WAIT = 30  # seconds, in case the process that took the first request has died
_POLL = 0.05
_RUNNING = "running"
_SIGNS_IN = re.compile(r"/accounts/|/tournaments/\w+/join/")
# Django masks the token anew for each page, so it tells one showing of a form from the next.
_PAGE_TOKEN = re.compile(rb"csrfmiddlewaretoken\W+[a-zA-Z0-9]{64}")


class AnswerOnce:
    """Middleware. It goes before the session's and CSRF's, so that it sees the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_account_form(request):
            return self.get_response(request)
        key = _key(request, request.COOKIES)
        deadline = time.monotonic() + LONGEST_WAIT
        while not cache.add(key, _RUNNING, LONGEST_WAIT) and time.monotonic() < deadline:
            if isinstance(answer := cache.get(key), tuple):
                repeated = HttpResponseRedirect(answer[0])
                repeated.cookies = answer[1]
                return repeated
            time.sleep(_POLL)
        response = self.get_response(request)
        if response.status_code != 302:  # A form that was refused has changed nothing, and may run again.
            cache.delete(key)
            return response
        # A repeat from a browser that did store the new cookies needs only the redirect.
        renewed = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
        answers = {_key(request, renewed): (response["Location"], SimpleCookie())}
        cache.set_many(answers | {key: (response["Location"], response.cookies)}, REMEMBERED)
        return response


def _is_account_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and bool(_SIGNS_IN.match(request.path_info))
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and bool(_PAGE_TOKEN.search(request.body))
    )


def _key(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    """The cookies tie an answer to one browser. The digest is keyed because the body may hold a password."""
    browser = [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]
    sent = repr([request.get_full_path(), browser, request.body])
    return "form:" + salted_hmac(__name__, sent, algorithm="sha256").hexdigest()
