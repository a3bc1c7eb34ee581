"""Lets a visitor play at once, under a made-up name."""

import secrets
from typing import Final

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext, gettext_noop

from accounts import site
from accounts.admission import ask_to_sign_in
from accounts.limits import is_over_limit
from accounts.models import User

# Translators: the first words of guests' names, of up to 9 letters each. Each must suit any animal.
_MOODS: Final = gettext_noop(
    "Bold Brave Breezy Bright Calm Cheery Clever Cosy Daring Eager Fancy Gentle Happy Jolly Keen Lively "
    "Lucky Merry Mighty Nimble Plucky Quick Snappy Speedy Spry Sunny Swift Witty Zesty Zippy"
)
# Translators: the second words of guests' names, of up to 9 letters each.
_ANIMALS: Final = gettext_noop(
    "Badger Beaver Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Koala Lemur Llama Lynx Marten "
    "Moose Newt Otter Owl Panda Puffin Quail Raven Robin Seal Stoat Tiger Walrus Wombat"
)


def guest_of(request: HttpRequest) -> User | None:
    """The signed-in user, if that is a guest."""
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def is_member(user: object) -> bool:
    return isinstance(user, User) and not user.is_guest


def signed_in(request: HttpRequest) -> User:
    """The user, in a view that lets nobody in without one."""
    assert isinstance(request.user, User)
    return request.user


def ensure_player(request: HttpRequest) -> User:
    """The signed-in user, who is a new guest if there was none.

    Call it on a POST. An address that makes too many guests gets a 429 page, by way of an exception. In the
    same way, a site with no guests asks them to sign in.
    """
    if not (site.known().admits_guests or is_member(request.user)):
        raise ImmediateHttpResponse(ask_to_sign_in(request))
    if isinstance(request.user, User):
        return request.user
    if is_over_limit(request, "guest"):
        raise ImmediateHttpResponse(render(request, "429.html", status=429))
    guest = _new_guest()
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    if csrf_secret:
        # Signing in changes the secret, which would break the forms of a page that the visitor goes back to.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def _new_guest() -> User:
    name = " ".join(secrets.choice(gettext(words).split()) for words in (_MOODS, _ANIMALS))
    suffix = ""
    while True:
        try:
            with transaction.atomic():
                return User.objects.create_user(f"{name} {suffix}", is_guest=True)
        except IntegrityError:
            suffix += secrets.choice("23456789")
