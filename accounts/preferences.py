"""Keeps the choices that follow a user from one browser to the next. Only the pages know what each means."""

from typing import Annotated

import msgspec
from django.db import transaction
from msgspec import Meta

from accounts.models import User

MOST = 40
AVATARS = (
    "rat",
    "cat",
    "jackal",
    "falcon",
    "ibis",
    "cobra",
    "scarab",
    "crocodile",
    "hippo",
    "lion",
    "ram",
    "frog",
)

_Name = Annotated[str, Meta(pattern=r"\A[A-Za-z]{1,32}\Z")]
_Word = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f]{0,32}\Z")]
_Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Preferences = dict[_Name, bool | _Number | _Word]


class Unfit(Exception):
    """Not a JSON object of a few short values."""


@transaction.atomic
def change(user: User, changes: bytes) -> Preferences:
    """Apply the changes, and return all the user's preferences."""
    stored = User.objects.select_for_update().filter(pk=user.pk)
    kept: Preferences = stored.values_list("preferences", flat=True).first() or {}
    try:
        kept |= msgspec.json.decode(changes, type=Preferences)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Unfit from error
    if len(kept) > MOST:
        raise Unfit
    stored.update(preferences=kept)
    return kept


def avatar_of(user: User) -> str:
    """The user's chosen avatar, or else a fixed one that follows from their id."""
    return chosen_avatar(user.pk, user.preferences.get("avatar"))


def portrait_of(user: User) -> str:
    """The name of their avatar's static file."""
    return f"games/art/avatars/{avatar_of(user)}.svg"


def chosen_avatar(user_id: int, chosen: object) -> str:
    return str(chosen) if chosen in AVATARS else AVATARS[user_id % len(AVATARS)]
