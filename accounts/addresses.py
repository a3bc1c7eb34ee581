"""Which e-mail addresses may reset a password, and how an address becomes one of them.

`User.email` is always such an address: its owner confirmed it, or whoever runs the site gave it. Until then
an address is only a claim, kept as an unverified row of allauth's table. Accounts may share an address, so
no claim can keep anybody else from using it.
"""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts.limits import Limit, is_over_limit
from accounts.models import User
from accounts.site import absolute_url

LINK_LIFETIME = timedelta(days=3)
_SALT = "account"  # This is allauth's, so the links that it sent still open.
_TO_ONE_ADDRESS = Limit("confirmations", 10, 3600, by_clock=False)


def confirmed(user: User) -> list[str]:
    """The account's confirmed addresses, with `User.email` first.

    Only an account from before addresses were confirmed can have more than one.
    """
    rows = EmailAddress.objects.filter(user=user, verified=True).exclude(email__iexact=user.email)
    return list(filter(None, [user.email, *rows.values_list("email", flat=True)]))


def spelling_on(user: User, address: str) -> str | None:
    """The confirmed address as it is stored. Mail goes to that, never to what a visitor typed."""
    return next((own for own in confirmed(user) if own.lower() == address.lower()), None)


def owners(address: str) -> list[User]:
    """The accounts whose password this address may reset."""
    rows = EmailAddress.objects.filter(email=address.lower(), verified=True)
    ids = {*User.objects.filter(email__iexact=address).values_list("pk", flat=True)}
    users = User.objects.filter(pk__in=ids.union(rows.values_list("user", flat=True)), is_active=True)
    return [user for user in users.order_by("pk") if spelling_on(user, address)]


def claim_of(user: User) -> EmailAddress | None:
    return EmailAddress.objects.filter(user=user, verified=False).exclude(email__iexact=user.email).last()


@transaction.atomic
def claim(user: User, address: str) -> EmailAddress:
    """Stores the address as unconfirmed. Any earlier unconfirmed one is deleted, with its link."""
    rows = EmailAddress.objects.filter(user=user)
    rows.filter(verified=False).exclude(email=address.lower()).delete()
    return rows.get_or_create(user=user, email=address.lower())[0]


def send_link(request: HttpRequest, claim: EmailAddress) -> bool:
    """Mails the confirmation link, or returns False if a rate limit is reached.

    Anyone can type any address, so each address has a limit of its own too.
    """
    if is_over_limit(request, "confirmation") or _TO_ONE_ADDRESS.charge(claim.email):
        return False
    path = reverse("account_confirm_email", args=[signing.dumps(claim.pk, salt=_SALT)])
    context = {"user": claim.user, "link": absolute_url(request, path)}
    get_adapter().send_mail("account/email/email_confirmation", claim.email, context)
    return True


def claim_behind(key: str) -> EmailAddress | None:
    """The address that a confirmation link is for, or None if the link is forged or has expired.

    A confirmed address is still returned, so that opening its link again is no error.
    """
    try:
        pk = signing.loads(key, salt=_SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return None
    return EmailAddress.objects.filter(pk=pk).select_related("user").first()


@transaction.atomic
def confirm(claim: EmailAddress) -> None:
    """The address becomes the account's only one."""
    EmailAddress.objects.filter(user=claim.user_id).exclude(pk=claim.pk).delete()
    User.objects.filter(pk=claim.user_id).update(email=claim.email)


@transaction.atomic
def remove(user: User, address: str) -> None:
    EmailAddress.objects.filter(user=user, email__iexact=address).delete()
    if user.email.lower() == address.lower():
        user.email = next(iter(confirmed(user)[1:]), "")
        user.save(update_fields=["email"])


class ResetTokens(PasswordResetTokenGenerator):
    """A reset link stops working when the confirmed addresses change. A claim has no bearing on it."""

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + "|".join(sorted(confirmed(user)))
