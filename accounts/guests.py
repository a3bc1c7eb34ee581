"""Lets a visitor play at once, under a made-up name."""

import secrets
from typing import Final

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import User

_MOODS: Final = (
    "Bold Brave Breezy Bright Calm Cheery Clever Cosy Daring Eager Fancy Gentle Happy Jolly Keen Lively "
    "Lucky Merry Mighty Nimble Plucky Quick Snappy Speedy Spry Sunny Swift Witty Zesty Zippy"
)
_ANIMALS: Final = (
    "Badger Beaver Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Koala Lemur Llama Lynx Marten "
    "Moose Newt Otter Owl Panda Puffin Quail Raven Robin Seal Stoat Tiger Walrus Wombat"
)


def ensure_player(request: HttpRequest) -> User:
    """The signed-in user, who is a new guest if there was none.

    An address that makes too many guests is stopped with an exception that allauth answers with a 429 page.
    """
    if isinstance(request.user, User):
        return request.user
    ratelimit.consume(request, action="guest", raise_exception=True)
    guest = _new_guest()
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest


def _new_guest() -> User:
    name = f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())}"
    suffix = ""
    while True:
        try:
            with transaction.atomic():
                return User.objects.create_user(f"{name} {suffix}", is_guest=True)
        except IntegrityError:
            suffix += secrets.choice("23456789")
