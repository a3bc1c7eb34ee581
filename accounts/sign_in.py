"""Fits allauth's pages to guests, who are signed in but have no account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_login_redirect_url
from allauth.mfa.base import views as mfa
from allauth.mfa.models import Authenticator
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import addresses, mail
from accounts.address_views import ask_to_confirm
from accounts.guests import guest_of, is_member
from accounts.models import NAME_TAKEN, User

View = Callable[[HttpRequest], HttpResponse]


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def get_initial(self) -> Any:
        guest = guest_of(self.request)
        return super().get_initial() | ({"username": guest.username} if guest else {})

    def form_valid(self, form: Form) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the save.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        if claim := addresses.claim_of(self.user):
            ask_to_confirm(self.request, claim)
        return response


class ResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(sends_mail=mail.has_server(), **kwargs)


@require_safe
def reset_requested(request: HttpRequest) -> HttpResponse:
    return render(request, "account/password_reset_done.html", {"sends_mail": mail.has_server()})


class NewPasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """allauth calls this when the link is merely opened, and a guest could never sign in again."""

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(owner=self.reset_user, **kwargs)

    def form_valid(self, form: Form) -> Any:
        if is_member(self.request.user):
            logout(self.request)  # The second step, if there is one, is not shown to a member.
        return super().form_valid(form)


def second_step(request: HttpRequest) -> HttpResponse:
    """allauth asks for the code only if nobody is signed in. A guest stays one until the code is right."""
    guest = guest_of(request)
    if guest:
        request.user = AnonymousUser()
    try:
        response: HttpResponse = mfa.authenticate(request)
    finally:
        if guest and request.user.is_anonymous:
            request.user = guest
    return response


def for_newcomers(view: View) -> View:
    """Someone who is signed in to an account skips the page."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if is_member(request.user):
            return HttpResponseRedirect(get_login_redirect_url(request))
        return view(request)

    return guarded


def not_for_guests(view: View) -> View:
    """A guest gets a password, an e-mail address or a second factor only by signing up."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return redirect("account_signup") if guest_of(request) else view(request)

    return guarded


def only_with_totp(view: View) -> View:
    return _by_totp(view, is_on=True)


def only_without_totp(view: View) -> View:
    return _by_totp(view, is_on=False)


def _by_totp(view: View, *, is_on: bool) -> View:
    """Back or a second tab can ask for a page that no longer applies. The overview says how things stand."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        apps = Authenticator.objects.filter(user=request.user, type=Authenticator.Type.TOTP)
        return view(request) if apps.exists() == is_on else redirect("mfa_index")

    return not_for_guests(login_required(guarded))


def may_enter_admin(request: HttpRequest) -> bool:
    user = request.user
    return isinstance(user, User) and user.is_active and user.is_staff and not user.is_banned


def admin_login(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which has no rate limits and asks for no second factor."""
    if is_member(request.user) and not may_enter_admin(request):
        raise PermissionDenied
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
