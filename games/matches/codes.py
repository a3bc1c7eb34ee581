"""Table codes, made to be read aloud and typed."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

from games.live import facade
from games.models import Match

# No 0, O, Q, D, 1, I, L, 2, Z, 5, S, 8, B, 6, G, U or V, which pass for one another; no vowels, so no words.
ALPHABET = "3479CFHJKMNPRTWXY"
LENGTH = 6
_RUDE = re.compile("WTF|FCK|FK[CN]|CNT|KKK|XXX")  # a code is put on a wall for a class to read

_LONGEST_TEXT = 4_000  # characters searched for a code
_CODE = rf"[{ALPHABET}]{{{LENGTH}}}"
_SPACED_CODE = rf"[{ALPHABET}](?:[\s.\-\u2010-\u2015]{{0,3}}[{ALPHABET}]){{{LENGTH - 1}}}"
_START, _END = "(?<![A-Za-z0-9])", "(?![A-Za-z0-9])"
# The surest comes first. Capitals go before small letters, which a word such as "rhythm" also has.
_WAYS_TO_WRITE = [
    re.compile(rf"/t/({_CODE})", re.IGNORECASE | re.ASCII),
    re.compile(rf"{_START}({_CODE}){_END}"),
    re.compile(rf"{_START}({_CODE}){_END}", re.IGNORECASE | re.ASCII),
    re.compile(rf"{_START}({_SPACED_CODE}){_END}"),
    re.compile(rf"{_START}({_SPACED_CODE}){_END}", re.IGNORECASE | re.ASCII),
    # A mistyped code is still found, so that the answer can show it.
    re.compile(rf"/t/([A-Za-z0-9]{{1,12}}){_END}"),
    re.compile(rf"^\W*([A-Za-z0-9]{{{LENGTH}}})\W*$"),
]


def new_codes(count: int) -> list[str]:
    """Codes that no table has, and that no match remembers."""
    found: set[str] = set()
    while len(found) < count:
        drawn = ["".join(secrets.choice(ALPHABET) for _ in range(LENGTH)) for _ in range(count - len(found))]
        remembered = Match.objects.filter(table_code__in=drawn).values_list("table_code", flat=True)
        live = {table.code for table in facade.load_tables(drawn) if table}
        found |= {code for code in drawn if not _RUDE.search(code)} - set(remembered) - live
    return list(found)


def find(text: str) -> str | None:
    """The code in whatever was typed or pasted: a link, a whole message, or the code in pieces.

    It does not ask which tables exist, or one request could try hundreds of guesses.
    """
    plain = unicodedata.normalize("NFKC", unquote(text[:_LONGEST_TEXT]))
    plain = "".join(each for each in plain if unicodedata.category(each) != "Cf")
    for way in _WAYS_TO_WRITE:
        if found := way.search(plain):
            return tidy(found[1])
    return None


def tidy(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()
