"""Fits allauth's pages to guests, who are signed in but have no account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_login_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse

from accounts.guests import guest_of
from accounts.models import NAME_TAKEN, User

View = Callable[[HttpRequest], HttpResponse]


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the save.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


def for_newcomers(view: View) -> View:
    """Someone who is signed in to an account skips the page."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if _has_account(request):
            return HttpResponseRedirect(get_login_redirect_url(request))
        return view(request)

    return guarded


def not_for_guests(view: View) -> View:
    """A guest gets a password, an e-mail address or a second factor only by signing up."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return redirect("account_signup") if guest_of(request) else view(request)

    return guarded


def may_enter_admin(request: HttpRequest) -> bool:
    user = request.user
    return isinstance(user, User) and user.is_active and user.is_staff and not user.is_banned


def admin_login(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which has no rate limits and asks for no second factor."""
    if _has_account(request) and not may_enter_admin(request):
        raise PermissionDenied
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


def _has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest
