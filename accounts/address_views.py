"""The pages for giving, confirming and removing an e-mail address."""

from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import addresses, mail
from accounts.forms import AddressForm
from accounts.guests import signed_in


def _changes_address(request: HttpRequest) -> bool:
    return "action_add" in request.POST or "action_remove" in request.POST


@login_required
@reauthentication_required(enabled=_changes_address)  # type: ignore[untyped-decorator]
def manage(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    claim = addresses.claim_of(user)
    form = AddressForm(user, request.POST if "action_add" in request.POST else None)
    if request.method != "POST" or form.errors:
        context = {"form": form, "confirmed": addresses.confirmed(user), "claim": claim}
        return render(request, "account/email.html", context | {"sends_mail": mail.has_server()})
    if form.is_bound:
        ask_to_confirm(request, addresses.claim(user, form.cleaned_data["email"]))
    elif "action_remove" in request.POST:
        addresses.remove(user, request.POST.get("email", ""))
    elif "action_send" in request.POST and claim:
        ask_to_confirm(request, claim)
    return redirect("account_email")


def ask_to_confirm(request: HttpRequest, claim: EmailAddress) -> None:
    """Send the link, and say what became of it."""
    if not addresses.send_link(request, claim):
        messages.error(request, _("Too many links have been sent. Ask for another in an hour."))
    elif mail.has_server():
        words = _("A link is on its way to %(address)s. Open it to confirm the address.")
        messages.success(request, words % {"address": claim.email})
    else:
        words = _("This site sends no e-mail. Ask whoever runs it for the link that confirms %(address)s.")
        messages.info(request, words % {"address": claim.email})


@never_cache
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Confirms an address from any browser, and signs nobody in or out.

    Only a POST confirms, because mail scanners open links.
    """
    claim = addresses.claim_behind(key)
    is_done = claim is not None and bool(addresses.spelling_on(claim.user, claim.email))
    if claim and request.method == "POST":
        if not is_done:
            addresses.confirm(claim)
        return redirect(request.path)
    return render(request, "account/email_confirm.html", {"claim": claim, "is_done": is_done})
