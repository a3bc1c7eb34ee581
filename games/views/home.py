"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.bots.roster import on_duty
from games.live.claims import current_table


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    playing = current_table(request.user.pk) if isinstance(request.user, User) else None
    return render(request, "games/home.html", {"current_table": playing, "bots": on_duty().values()})
