"""What every request under /api/v1/ passes through, whether or not its address exists."""

from collections.abc import Callable, Mapping
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt

from accounts import tokens
from accounts.limits import Limit
from accounts.models import Token
from games.api.errors import explain, refuse

REQUESTS = Limit("api", 300)

View = Callable[..., HttpResponseBase]
_READING = {"GET": None}


def over_limit(limit: Limit, request: HttpRequest) -> HttpResponse | None:
    if wait := limit.spend(request):
        message = f"The limit is {limit.size} a minute. Try again in {wait} s."
        return refuse(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(wait)})
    return None


def needs(scope: str) -> dict[str, Any]:
    """An operation's `openapi_extra`, if it is for someone signed in or for a token with this scope."""
    return {"security": [{"token": [str(scope)]}, {"session": []}]}


def scope_of(operation: dict[str, Any] | None) -> str | None:
    """From its `openapi_extra`, or its entry in the OpenAPI document."""
    return str(operation["security"][0]["token"][0]) if operation and "security" in operation else None


def _turned_away(request: HttpRequest, view: View, scope: str | None) -> HttpResponse | None:
    """Authenticates the request, and returns an error response if it may not go on.

    A token overrides any session cookie, and acts for its account only within its scopes.
    """
    try:
        token = tokens.sent_with(request)
    except tokens.BadToken as bad:
        return refuse(HTTPStatus.UNAUTHORIZED, bad.message, {"WWW-Authenticate": "Bearer"})
    if token:
        is_in_scope = (scope or Token.Scope.READ) in token.scopes
        request.user = token.user if is_in_scope else AnonymousUser()
        return (
            refuse(HTTPStatus.FORBIDDEN, f"That takes a token with the scope `{scope}`.")
            if scope and not is_in_scope
            else None
        )
    if (scope or request.method != "GET") and not request.user.is_authenticated:
        return refuse(HTTPStatus.UNAUTHORIZED, "Send a token, or sign in and send the session cookie.")
    if request.method != "GET":
        _ = request.body  # The check below would use up a multipart one, which the operation still reads.
    if request.method != "GET" and CsrfViewMiddleware(view).process_view(request, _turned_away, (), {}):  # type: ignore[arg-type]
        return refuse(HTTPStatus.FORBIDDEN, "Send the csrftoken cookie, and its value as X-CSRFToken.")
    return None


def api_view(view: View, methods: Mapping[str, str | None] = _READING) -> View:
    """Adds the rate limit, authentication and JSON errors to a view.

    `methods` maps each allowed HTTP method to the token scope that it needs, if any.
    """

    @csrf_exempt  # its token is checked below, so that a refusal has the API's shape
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response: HttpResponseBase
        try:
            if request.method in methods:
                refusal = over_limit(REQUESTS, request) or _turned_away(
                    request, view, methods[request.method or ""]
                )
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
