"""Keeps a private site for its members, and treats a guest as a visitor where guests are off."""

from http import HTTPStatus
from typing import Final

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts import site, tokens
from accounts.guests import is_member
from ers_site.errors import is_api
from games.api.errors import refuse

_UNCONCERNED: Final = ("/healthz", "/readyz", "/jsi18n/", "/static/")
# A former guest can still sign up, download their data and delete it. The admin checks access itself.
_FOR_ACCOUNTS: Final = ("/accounts/", "/admin/", "/i18n/")
_FOR_NEWCOMERS: Final = ("/privacy/", "/terms/", "/logo", "/robots.txt")


class MembersOnly(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        path = request.path
        if path.startswith(_UNCONCERNED):
            return None
        chosen = site.current()
        if chosen.admits_guests or path.startswith(_FOR_ACCOUNTS) or is_member(request.user):
            return None
        request.user = AnonymousUser()
        if not chosen.is_private or path in _FOR_NEWCOMERS:
            return None
        if is_api(path) and tokens.is_sent(request):
            # The API checks the token itself.
            return None
        refusal: HttpResponse
        if is_api(path) and path != "/api/v1/":
            message = "This site is private. Send a token, or sign in and send the session cookie."
            refusal = refuse(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
        else:
            refusal = redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        add_never_cache_headers(refusal)
        return refusal
