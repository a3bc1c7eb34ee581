"""Adapts allauth to guests, our rules for names, and the mail outbox."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import addresses, admission, mail, merging, signals, site
from accounts.guests import guest_of
from accounts.models import User
from accounts.names import free_name
from accounts.site import absolute_url

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many failed tries. Wait five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.may_sign_up(request)

    def format_email_subject(self, subject: str) -> str:
        return f"{site.known().name}: {subject}"

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return free_name(username, asker=guest_of(self.request))

    def get_client_ip(self, request: HttpRequest) -> str:
        """Falls back to the peer's address if X-Forwarded-For is too short or holds no address."""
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

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        if user.pk:
            # The password may have waited long for its hash, and a ban made meanwhile must stand.
            user.refresh_from_db(fields=["is_active", "banned_until", "ban_reason"])
        if commit and user.pk:
            with transaction.atomic():
                user.save(update_fields=["username", "password", "is_guest"])
                signals.joined.send(User, user=user)
        elif commit:
            user.save()
        return user

    def set_password(self, user: User, password: str) -> None:
        """allauth saves the whole row, which would undo a ban made while the password waited for its hash."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # It is no URL at all, such as //[.
            return False

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        about = {
            "request": current.request,
            "email": email,
            "current_site": get_current_site(current.request),
        }
        owner = context.get("user") or User.objects.filter(email__iexact=email).first()
        mail.queue(self.render_mail(template_prefix, email, about | context), owner)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        if address := addresses.spelling_on(user, email):
            super().send_password_reset_mail(user, address, context)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return absolute_url(current.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def login(self, request: HttpRequest, user: User) -> None:
        # The session is asked, because the page for the second step hides the guest from allauth.
        before = None if request.session.get(SESSION_KEY) == str(user.pk) else get_user(request)
        super().login(request, user)
        if isinstance(before, User) and before.is_guest:
            merging.remember(request, before)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if merging.offer_for(request):
            response["Location"] = reverse("bring-games", query={"next": response["Location"]})
        return response
