"""Middleware that applies an account's language and records the day of its last visit."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User


class Visits(MiddlewareMixin):
    """Answers in the account's language, and notes the day of the visit."""

    def process_request(self, request: HttpRequest) -> None:
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            # It is needed now, and Django's lazy stand-in would slow down every use of it in a template.
            request.user = auth.get_user(request)
        user = _visitor(request)
        if user is None:
            return
        if user.language in dict(settings.LANGUAGES):
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
        else:
            _keep_language(user, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
        if user.last_seen < (today := timezone.localdate()):
            User.objects.filter(pk=user.pk).update(last_seen=today)
            # Saving the session renews its cookie, so nobody who keeps coming is signed out.
            request.session.modified = True

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        chosen = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
        if chosen and (user := _visitor(request)):
            _keep_language(user, chosen.value)
        return response


def _visitor(request: HttpRequest) -> User | None:
    # Asking for the user would make every answer vary by cookie, even for programs that send none.
    has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
    return request.user if has_session and isinstance(request.user, User) else None


def _keep_language(user: User, language: str) -> None:
    if language in dict(settings.LANGUAGES):
        User.objects.filter(pk=user.pk).update(language=language)
