"""Which names a reader could mistake for each other, by Unicode's table of confusables (UTS #39)."""

import re
import unicodedata
from functools import cache
from typing import Final

# Unicode takes Cyrillic and Greek lower case only as far as Latin small capitals.
_SMALL_CAPITALS: Final = str.maketrans("ʙʜĸʍᴛ", "bhkmt")
# The dot of a Turkish İ, and the accents that Greek leaves out of capitals.
_LOST_WITH_CASE: Final = re.compile("(?<=i)\u0307|(?<=[α-ω])[\u0300\u0301\u0308\u0313\u0314\u0342]+")


def caseless(text: str) -> str:
    """Equal for a word in any letter case, by the rules of Turkish and Greek too."""
    return _LOST_WITH_CASE.sub("", _decomposed(text.casefold()).replace("ı", "i"))


def skeleton(text: str) -> str:
    """The text with each character replaced by the one that stands for all of its shape."""
    return _decomposed(_decomposed(text).translate(_prototypes()))


def looks(text: str) -> tuple[str, str]:
    """How it looks as written, and in lower case. Texts that share either can pass for each other.

    One form cannot do: I looks like l and is the capital of i, yet Elia and Ella are two names.
    """
    return _look(text), _look(caseless(text))


def _look(text: str) -> str:
    return skeleton(caseless(skeleton(text)).translate(_SMALL_CAPITALS)).translate(_SMALL_CAPITALS)


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


@cache
def _prototypes() -> dict[int, str]:
    # It reads a megabyte of JSON, which a process that names nobody can do without.
    from confusable_homoglyphs.confusables import confusables_data

    # The library wraps right-to-left characters in direction marks.
    alike = {
        text.strip("\u200e"): [twin["c"].strip("\u200e") for twin in twins]
        for text, twins in confusables_data.items()
    }
    # It lists each pair both ways round. A prototype is the one with many twins, or with several characters.
    return {
        ord(text): max(text, twins[0], key=lambda one: (len(alike[one]), len(one), -ord(one[0])))
        for text, twins in alike.items()
        if len(text) == len(twins) == 1
    }
