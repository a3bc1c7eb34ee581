"""The page on which a player waits for a ranked game."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User) or request.user.is_guest:
        return redirect_to_login(request.get_full_path(), "account_signup")
    return render(request, "games/queue.html")
