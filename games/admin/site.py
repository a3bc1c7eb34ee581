"""The admin site: its sign-in and its front page."""

from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import mail
from accounts.sign_in import admin_login, may_enter_admin
from games.moderation.overview import overview


class Site(admin.AdminSite):
    site_title = site_header = _("Slap admin")
    index_title = _("How the site is doing")
    index_template = "admin/front.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return may_enter_admin(request)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return admin_login(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The site's own page limits guesses at the old password."""
        return redirect("account_change_password")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        figures: dict[str, Any] = {
            "overview": overview(timezone.now()),
            "has_totp": is_mfa_enabled(request.user),
        }
        if request.user.has_perm("accounts.view_mail"):
            figures["failing_mail"] = mail.failing().count()
        return super().index(request, figures)
