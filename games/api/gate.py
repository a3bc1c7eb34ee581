"""What every request under /api/v1/ passes through, whether or not its address exists."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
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


def gated(view: View) -> View:
    @csrf_exempt  # nothing here writes, and a POST is owed its 405
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response: HttpResponseBase
        try:
            if request.method == "GET":
                response = over_limit(REQUESTS, request) or view(request, **kwargs)
            else:
                response = refuse(HTTPStatus.METHOD_NOT_ALLOWED, "The API is read-only.", {"Allow": "GET"})
        except Exception as fault:
            response = explain(fault)
        # Browsers send no cookie under a wildcard, so another site's script sees only what a visitor does.
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "Retry-After"
        patch_cache_control(response, private=True)
        return response

    return answer
