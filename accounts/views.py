"""What a player can do with their own identity."""

from allauth.account.decorators import reauthentication_required
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import preferences
from accounts.erasing import delete_account, is_last_superuser
from accounts.export import everything_about
from accounts.forms import RenameForm
from accounts.guests import ensure_player, guest_of, signed_in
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


@require_POST
def save_preferences(request: HttpRequest) -> JsonResponse:
    if not isinstance(request.user, User):
        return JsonResponse({"error": _("Sign in first.")}, status=403)
    if not ratelimit.consume(request, action="preferences"):
        return JsonResponse({"error": _("That was too many tries. Wait a minute.")}, status=429)
    try:
        return JsonResponse(preferences.change(request.user, request.body))
    except preferences.Unfit:
        return JsonResponse({"error": _("Those preferences cannot be saved.")}, status=400)


@require_POST
@login_required
def download(request: HttpRequest) -> HttpResponse:
    if not ratelimit.consume(request, action="export"):
        return render(request, "429.html", status=429)
    return JsonResponse(
        everything_about(signed_in(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="slap-account.json"'},
    )


@login_required
@reauthentication_required(enabled=lambda request: not guest_of(request))  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    is_needed = is_last_superuser(user)
    if request.method != "POST" or is_needed:
        return render(request, "account/delete.html", {"is_needed": is_needed})
    delete_account(user)
    request.session.flush()
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")


def _introduce(user: User) -> JsonResponse:
    return JsonResponse({"player": str(user.pk), "name": user.username, "guest": user.is_guest})
