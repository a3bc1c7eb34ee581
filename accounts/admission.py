"""Who may sign up, and where someone is sent who needs an account."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import site
from accounts.site import Site

_INVITED_BY = "invited_by"  # in the session: the key of the link that this browser opened


def may_sign_up(request: HttpRequest) -> bool:
    chosen = site.known()
    if chosen.sign_up == Site.SignUp.INVITATION:
        return constant_time_compare(request.session.get(_INVITED_BY, ""), chosen.invitation)
    return chosen.sign_up == Site.SignUp.OPEN


@require_safe
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    chosen = site.known()
    if chosen.sign_up == Site.SignUp.INVITATION:
        if not constant_time_compare(key, chosen.invitation):
            return render(request, "account/signup_closed.html", {"has_old_link": True}, status=404)
        request.session[_INVITED_BY] = key
    return redirect("account_signup")


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """The answer to a button that would have made a guest. Signing in leads back to the button's page."""
    try:
        back = urlsplit(request.headers.get("Referer", "")).path or "/"
    except ValueError:
        back = "/"
    login_url, why = (
        reverse("account_login", query={"next": back}),
        _("This site has no guests. Sign in to play."),
    )
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"error": why, "message": why, "go_to": login_url}, status=403)
    messages.info(request, why)
    return redirect(login_url)
