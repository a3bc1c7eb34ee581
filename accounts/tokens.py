"""Tokens, and the accounts of the programs that play with them. A refusal is a ValidationError."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Token, User
from accounts.signals import exporting, revoked, shut_out

MOST_TOKENS: Final = 10  # for each account
MOST_PROGRAMS: Final = 3  # for each member
_PREFIX: Final = "slap_"  # so that a scanner can find one that has leaked
_A_MOMENT: Final = timedelta(minutes=1)
_DOUBLE_CLICK: Final = timedelta(seconds=3)


class BadToken(Exception):
    """It is unknown or revoked, or its account may not act."""

    message = "That token is unknown or revoked, or its account is banned."


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


def is_sent(request: HttpRequest) -> bool:
    """Whether the request has a bearer token. Other kinds of Authorization are for a proxy, not us."""
    return request.headers.get("Authorization", "").lower().split()[:1] == ["bearer"]


def sent_with(request: HttpRequest) -> Token | None:
    """The request's bearer token, or None if it has none. Raises BadToken."""
    if not is_sent(request):
        return None
    secret = "".join(request.headers["Authorization"].split()[1:])
    token = Token.objects.select_related("user__owner").filter(digest=_digest(secret)).first()
    if token is None or any(
        each.is_banned or not each.is_active for each in (token.user, token.user.owner) if each
    ):
        raise BadToken
    now = timezone.now()
    if token.used_at is None or now - token.used_at > _A_MOMENT:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def held_by(member: User) -> QuerySet[Token]:
    """Their own, and their programs'."""
    return Token.objects.filter(Q(user=member) | Q(user__in=member.programs.all()))


def _lock(user: User) -> None:
    """Locks the user's row, so that two requests cannot pass a limit together. Refuses a banned user."""
    if User.objects.select_for_update().get(pk=user.pk).is_banned:
        raise ValidationError(_("You cannot do that while you are banned."))


@transaction.atomic
def make(user: User, name: str, scopes: Collection[str]) -> str:
    """Returns the secret. Asking again at once, as a double click does, replaces the one that nobody saw."""
    _lock(user.owner or user)
    if Token.Scope.PLAY in scopes and not user.is_program:
        raise ValidationError(_("A person's token cannot play. Make a program for that."))
    user.tokens.filter(name=name, used_at=None, created_at__gt=timezone.now() - _DOUBLE_CLICK).delete()
    if user.tokens.filter(name=name).exists():
        raise ValidationError(_("There is already a token of that name."))
    if user.tokens.count() >= MOST_TOKENS:
        raise ValidationError(_("An account can have up to %(most)s tokens.") % {"most": MOST_TOKENS})
    secret = _PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(
        name=name, digest=_digest(secret), scopes=[each for each in Token.Scope.values if each in scopes]
    )
    return secret


def revoke(token: Token) -> None:
    token.delete()
    transaction.on_commit(partial(revoked.send_robust, Token, user_id=token.user_id, digest=token.digest))


@transaction.atomic
def make_program(member: User, name: str) -> User:
    """Safe to repeat."""
    _lock(member)
    if own := User.objects.named(name).filter(owner=member).first():
        return own
    if member.programs.count() >= MOST_PROGRAMS:
        raise ValidationError(_("You can have up to %(most)s programs.") % {"most": MOST_PROGRAMS})
    if User.objects.banned().filter(owner=member).exists():
        raise ValidationError(_("You cannot do that while one of your programs is banned."))
    try:
        return User.objects.create_user(names.new_name(name, None, is_program=True), owner=member)
    except IntegrityError:
        raise ValidationError(names.NAME_TAKEN) from None


@receiver(shut_out)
def _shut_programs_out(user_id: int, **_: Any) -> None:
    """Shuts out the programs of a banned or deactivated owner. A change of password leaves them alone."""
    for program in User.objects.filter(owner=user_id).select_related("owner"):
        if program.owner and (program.owner.is_banned or not program.owner.is_active):
            shut_out.send_robust(User, user_id=program.pk)


@receiver(exporting)
def _export(user: User, **_: Any) -> dict[str, Any]:
    return {
        "programs": list(user.programs.values("id", "username", "date_joined", "banned_until", "ban_reason")),
        "tokens": list(held_by(user).values("user_id", "name", "scopes", "created_at", "used_at")),
    }
