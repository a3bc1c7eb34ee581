"""What a player may be called."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import look_alikes, refused_words

if TYPE_CHECKING:
    from accounts.models import User

MAX_LENGTH: Final = 24
NAME_TAKEN: Final = gettext_lazy("Someone already has that name.")
NAME_TOO_ALIKE: Final = gettext_lazy("That name looks too much like another player's.")

_PUNCTUATION: Final = " _-.'"
# Phones type these for an apostrophe.
_CURLY_APOSTROPHES: Final = str.maketrans("‘’", "''")
# Joiners and variation selectors: some scripts and emoji need them, but they cannot tell two names apart.
_UNSEEN: Final = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode counts these as letters or symbols, yet they draw nothing.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"
_MAX_STACKED_MARKS: Final = 4
_STAFF_TITLES: Final = ("admin", "administrator", "moderator", "staff", "official")
_BOT_TITLES: Final = ("bot", "robot")
# Cyrillic, Greek, digits and Latin letters, each above the Latin letter that it can pass for.
_LOOK_ALIKES: Final = str.maketrans(
    "авеіјкмнорстухѕԁѵԝαβεζηικμνορτυχ015lı",
    "abeijkmhopctyxsdvwabezhikmnoptyxoisii",
)


def tidy(name: str) -> str:
    """The name as it is stored: in one Unicode form, with single spaces and straight apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_CURLY_APOSTROPHES).split())


def isolated(name: str) -> str:
    """Wraps a name in Unicode isolates, so that a right-to-left one cannot reorder a plain sentence."""
    return f"\u2068{name}\u2069"


def key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or invisible characters."""
    return tidy(tidy(_UNSEEN.sub("", name)).casefold())


def looks(name: str) -> tuple[str, str]:
    """Names that share either of these can pass for each other."""
    seen = tidy(_UNSEEN.sub("", name))
    # A mark at either end reads as part of the sentence that the name stands in.
    return look_alikes.looks(seen.strip(" .,'") or seen)


def caseless(name: str) -> str:
    """Like `key`, and by the case rules of Turkish and Greek too."""
    return look_alikes.caseless(key(name))


def validate_spelling(name: str) -> None:
    """A name that passes is visible, and is one segment of a URL's path."""
    name = tidy(name)
    if len(name) > MAX_LENGTH:
        message = _("A name can have at most %(limit)d characters.") % {"limit": MAX_LENGTH}
        raise ValidationError(message, code="too_long")
    kinds = "".join(unicodedata.category(character)[0] for character in name)
    if not all(map(_is_allowed, name)) or "M" * (_MAX_STACKED_MARKS + 1) in kinds:
        raise ValidationError(
            _("A name can have letters, digits, emoji, spaces and these signs: _ - . '"), code="spelling"
        )
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."), code="no_letter")


def check_words(name: str, listing: str | None = None) -> None:
    """Raises ValidationError if a new name has a refused word. Check its length first.

    Names already in use are not checked again when the list changes.
    """
    from accounts import site  # It has models, and clients import this module without setting Django up.

    if refused_words.is_refused(name, site.current().words if listing is None else listing):
        raise ValidationError(_("That name has a word that this site does not allow."), code="refused_word")


def free_name(name: str, *, asker: "User | None") -> str:
    """The name as it would be stored, or a ValidationError that says why not. An asker may keep their own."""
    if asker and tidy(name) == asker.username:
        return asker.username
    if asker and asker.is_banned:
        raise ValidationError(_("You cannot change your name while you are banned."), code="banned")
    return new_name(name, asker.pk if asker else None)


def new_name(name: str, user_id: int | None, *, is_program: bool = False) -> str:
    """Like `free_name`, for a name that the user does not have yet, whoever chooses it."""
    validate_spelling(name)
    check_words(name)
    if poses(name, settings.RESERVED_NAMES, is_program=is_program):
        why = (
            _("That name could be mistaken for one of the site's own bots or for staff.")
            if is_program
            else _("That name could be mistaken for a bot or for staff.")
        )
        raise ValidationError(why, code="reserved")
    if refusal := get_user_model().objects.why_taken(name, user_id):
        raise ValidationError(refusal, code="taken")
    return tidy(name)


def poses(name: str, reserved: Iterable[str], *, is_program: bool = False) -> bool:
    """Whether the name could be mistaken for a reserved one, or claims a title such as "admin" or "bot"."""
    if "🤖" in name and not is_program:
        return True
    titles = set(map(_outline, _STAFF_TITLES if is_program else _STAFF_TITLES + _BOT_TITLES))
    return _poses(name, reserved, titles) or _poses(look_alikes.skeleton(tidy(name)), reserved, titles)


def _poses(name: str, reserved: Iterable[str], titles: set[str]) -> bool:
    if _outline(name) in titles | set(map(_outline, reserved)):
        return True
    bare = _without_marks(tidy(name))
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)) + re.findall(r"[^\W_]+", bare)
    return any(_outline(word) in titles for word in words)


def _is_allowed(character: str) -> bool:
    category = unicodedata.category(character)
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return character not in _BLANKS and (
        category[0] in "LMN"
        or category == "So"
        or is_skin_tone
        or character in _PUNCTUATION
        or bool(_UNSEEN.match(character))
    )


def _without_marks(text: str) -> str:
    return "".join(
        part for part in unicodedata.normalize("NFD", text) if unicodedata.category(part)[0] != "M"
    )


def _outline(text: str) -> str:
    """What is left to a hasty reader: no case, accents or punctuation, and look-alikes made one."""
    return "".join(filter(str.isalnum, _without_marks(key(text)))).translate(_LOOK_ALIKES).replace("rn", "m")
