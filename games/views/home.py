"""The pages that lead to a game."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.bots.levels import LEVELS
from games.live.claims import current_table


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    playing = current_table(request.user.pk) if isinstance(request.user, User) else None
    return render(request, "games/home.html", {"current_table": playing, "bots": LEVELS.values()})


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User) or request.user.is_guest:
        return redirect_to_login(request.get_full_path(), "account_signup")
    return render(request, "games/queue.html")
