"""What a player can do with their own identity."""

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import RenameForm
from accounts.guests import ensure_player, guest_of
from accounts.models import User


@login_required
def account(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if not guest:
        return render(request, "account/account.html")
    form = RenameForm(guest, request.POST if request.method == "POST" else None)
    if not ratelimit.consume(request, action="rename"):
        return render(request, "429.html", status=429)
    if form.rename():
        messages.success(request, _("Your name has been changed."))
        return redirect("account")
    return render(request, "account/guest.html", {"form": form})


@require_POST
def become_guest(request: HttpRequest) -> JsonResponse:
    return _introduce(ensure_player(request))


@require_POST
def rename(request: HttpRequest) -> JsonResponse:
    guest = guest_of(request)
    if not guest:
        return JsonResponse({"error": _("Only a guest can change their name.")}, status=403)
    if not ratelimit.consume(request, action="rename"):
        return JsonResponse({"error": _("That was too many tries. Wait a minute.")}, status=429)
    form = RenameForm(guest, request.POST)
    if not form.rename():
        return JsonResponse({"error": form.errors["username"][0]}, status=400)
    return _introduce(guest)


def _introduce(user: User) -> JsonResponse:
    return JsonResponse({"player": str(user.pk), "name": user.username, "guest": user.is_guest})
