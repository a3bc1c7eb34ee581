"""Fits allauth to our users."""

import logging
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest

from accounts.guests import guest_of
from accounts.models import User
from accounts.naming import free_name

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return free_name(username, asker=guest_of(self.request))

    def get_client_ip(self, request: HttpRequest) -> str:
        """With a header that is too short or holds no address, the limits go by the peer's own."""
        try:
            return str(super().get_client_ip(request))
        except (ImproperlyConfigured, PermissionDenied):
            logger.warning("X-Forwarded-For has no address where ERS_TRUSTED_PROXIES says to look.")
            return str(request.META["REMOTE_ADDR"])

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up keeps their row, and so their games."""
        guest = guest_of(request)
        # A copy, so that a failed save leaves the request's user as it was.
        user = User.objects.get(pk=guest.pk) if guest else User()
        user.is_guest = False
        return user

    def get_reset_password_from_key_url(self, key: str) -> str:
        """On a home network any Host header is accepted, so it must not decide where a secret is sent."""
        url: str = super().get_reset_password_from_key_url(key)
        return settings.PUBLIC_URL + urlsplit(url).path if settings.PUBLIC_URL else url
