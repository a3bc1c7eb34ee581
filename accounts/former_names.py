"""A name that a moderator took away still signs its owner in."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts.models import FormerName


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        former = FormerName.objects.named(credentials.get("username") or "").first()
        if former is None:
            return None
        return super().authenticate(request, **credentials | {"username": former.user.username})
