"""The page on which a player waits for a ranked game."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Pool


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    pool = request.GET.get("pool") or Pool.DUEL
    if pool not in Pool.values:
        raise Http404
    if not isinstance(request.user, User) or request.user.is_guest:
        return redirect_to_login(request.get_full_path(), "account_signup")
    return render(request, "games/queue.html", {"pool": pool, "pools": Pool.choices})
