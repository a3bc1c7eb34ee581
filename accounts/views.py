"""What a player can do with their own identity."""

from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import addresses, merging, preferences
from accounts.forms import RenameForm
from accounts.guests import ensure_player, guest_of, signed_in
from accounts.limits import is_over_limit
from accounts.models import User
from accounts.personal_data import delete_account, everything_about, is_last_superuser


@login_required
def account(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if not guest:
        context = {"claim": addresses.claim_of(signed_in(request)), "offer": merging.offer_for(request)}
        return render(request, "account/account.html", context)
    form = RenameForm(guest, request.POST if request.method == "POST" else None)
    if form.is_bound and is_over_limit(request, "rename"):
        return render(request, "429.html", status=429)
    if form.rename():
        messages.success(request, _("Your name has been changed."))
        return redirect("account")
    return render(request, "account/guest.html", {"form": form})


@login_required
def bring_games(request: HttpRequest) -> HttpResponse:
    onward = get_next_redirect_url(request) or "/"
    offer = merging.offer_for(request)
    if offer is None:
        return HttpResponseRedirect(onward)
    context = {"offer": offer, "onward": onward}
    if request.method != "POST":
        return render(request, "account/bring_games.html", context)
    if "leave" not in request.POST:
        try:
            merging.merge(offer.guest, signed_in(request))
        except merging.StillPlaying:
            return render(request, "account/bring_games.html", context | {"is_playing": True})
        messages.success(request, _("Your games as a guest are now on this account."))
    merging.forget(request)
    return HttpResponseRedirect(onward)


@require_POST
def become_guest(request: HttpRequest) -> JsonResponse:
    return _introduce(ensure_player(request))


@require_POST
def rename(request: HttpRequest) -> JsonResponse:
    guest = guest_of(request)
    if not guest:
        return JsonResponse({"error": _("Only a guest can change their name.")}, status=403)
    if is_over_limit(request, "rename"):
        return JsonResponse({"error": _("That was too many tries. Wait a minute.")}, status=429)
    form = RenameForm(guest, request.POST)
    if not form.rename():
        return JsonResponse({"error": form.errors["username"][0]}, status=400)
    return _introduce(guest)


@require_POST
def save_preferences(request: HttpRequest) -> JsonResponse:
    if not isinstance(request.user, User):
        return JsonResponse({"error": _("Sign in first.")}, status=403)
    if is_over_limit(request, "preferences"):
        return JsonResponse({"error": _("That was too many tries. Wait a minute.")}, status=429)
    try:
        return JsonResponse(preferences.change(request.user, request.body))
    except preferences.Unfit:
        return JsonResponse({"error": _("Those preferences cannot be saved.")}, status=400)


@require_POST
@login_required
def download(request: HttpRequest) -> HttpResponse:
    if is_over_limit(request, "export"):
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
