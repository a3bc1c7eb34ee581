"""What every request under /api/v1/ passes through, whether or not its address exists."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt

from games.api.errors import explain, refuse
from games.throttling import Budget

REQUESTS = Budget("api", 300)

View = Callable[..., HttpResponseBase]


def over_budget(budget: Budget, request: HttpRequest) -> HttpResponse | None:
    if wait := budget.spend(request):
        message = f"The limit is {budget.size} a minute. Try again in {wait} s."
        return refuse(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(wait)})
    return None


def gated(view: View) -> View:
    @csrf_exempt  # nothing here writes, and a POST is owed its 405
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response: HttpResponseBase
        try:
            if request.method == "GET":
                response = over_budget(REQUESTS, request) or view(request, **kwargs)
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
