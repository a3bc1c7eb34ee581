"""What every request under /api/v1/ passes through, whether or not its address exists."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt

from accounts.limits import Limit
from games.api.errors import explain, refuse

REQUESTS = Limit("api", 300)

View = Callable[..., HttpResponseBase]


def over_limit(limit: Limit, request: HttpRequest) -> HttpResponse | None:
    if wait := limit.spend(request):
        message = f"The limit is {limit.size} a minute. Try again in {wait} s."
        return refuse(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(wait)})
    return None


def _may_not_write(request: HttpRequest, view: View) -> HttpResponse | None:
    if request.method == "GET":
        return None
    if not request.user.is_authenticated:
        return refuse(HTTPStatus.UNAUTHORIZED, "Sign in first, and send the session cookie.")
    if CsrfViewMiddleware(view).process_view(request, _may_not_write, (), {}):  # type: ignore[arg-type]
        return refuse(HTTPStatus.FORBIDDEN, "Send the csrftoken cookie, and its value as X-CSRFToken.")
    return None


def gated(view: View, methods: Sequence[str] = ("GET",)) -> View:
    @csrf_exempt  # the token is checked below, so that a refusal has the API's shape
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response: HttpResponseBase
        try:
            if request.method in methods:
                refusal = over_limit(REQUESTS, request) or _may_not_write(request, view)
                response = refusal or view(request, **kwargs)
            else:
                allowed = ", ".join(methods)
                response = refuse(
                    HTTPStatus.METHOD_NOT_ALLOWED, f"This address takes {allowed}.", {"Allow": allowed}
                )
        except Exception as fault:
            response = explain(fault)
        # Browsers send no cookie under a wildcard, so another site's script sees only what a visitor does.
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "Retry-After"
        patch_cache_control(response, private=True)
        return response

    return answer
