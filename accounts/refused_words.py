"""Finds a refused word in a name, through spacing and look-alikes, but not inside an innocent word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Final, NamedTuple

from accounts import look_alikes

DEFAULT: Final = """\
*fuck*
*cunt*
!Scunthorpe
*nigger*
*faggot*
*bitch*
*asshole*
*whore*
ass
dumbass
arse
cock
pussy
porn
porno*
fag
retard
retarded
shit
shits
shitty
shithead*
bullshit*
slut
sluts
slutty
twat
twats
wank
wanker*
dickhead*
nigga
niggas
türa
türapea*
vitt
vittu*
munn
munnid
perse
persse*
putsi
sitt
sitapea*
lits
pede
neeger*
"""
MOST_LINES: Final = 1000
LONGEST: Final = 40

_STAND_INS: Final = str.maketrans("0134578@$lv", "oieastbasiu")


class _Entry(NamedTuple):
    letters: re.Pattern[str]
    is_exception: bool
    # Whether other letters may come before it (`may_follow`) or after it (`may_lead`) in one word.
    may_follow: bool
    may_lead: bool
    is_number: bool


class BadLine(ValueError):
    """A line of the word list is malformed. The exception's argument is that line."""


def _letter(character: str) -> str:
    if not character.isascii():
        latin = (look.replace("rn", "m") for look in look_alikes.looks(character) if look.isascii())
        character = next(latin, character)
    return character.casefold().translate(_STAND_INS)


def _pieces(text: str) -> list[str]:
    """Words, split again at each capital that follows a small letter. A digit is a piece of its own."""
    bare = "".join(
        each
        for each in unicodedata.normalize("NFKD", text)
        if unicodedata.category(each)[0] != "M" and each != "'"
    )
    spaced = "".join(
        f" {each}" if each.isupper() and before.islower() else each
        for before, each in zip(f" {bare}", bare, strict=False)
    )
    return re.findall(r"[^\W\d_]+|[\d@$]", spaced)


@lru_cache(maxsize=4)
def read(listing: str) -> tuple[_Entry, ...]:
    """One word to a line. A * at either end stands for any letters, and a ! in front allows the word."""
    entries = []
    for line in filter(None, map(str.strip, listing.splitlines())):
        letters = "".join(map(_letter, "".join(_pieces(line))))
        if len(letters) < 2 or len(line) > LONGEST or "*" in line.strip("*"):
            raise BadLine(line)
        stretched = "".join(f"{re.escape(each)}{{{len(list(run))},}}" for each, run in groupby(letters))
        marks = line[0] == "!", line[0] == "*", line[-1] == "*"
        entries.append(_Entry(re.compile(stretched), *marks, is_number=not any(map(str.isalpha, line))))
    return tuple(entries)


def _spans(entry: _Entry, text: str) -> Iterator[tuple[int, int]]:
    for start in range(len(text)) if entry.letters.search(text) else ():
        if found := entry.letters.match(text, start):
            ends = range(start + 1, found.end() + 1)
            yield from ((start, end) for end in ends if entry.letters.fullmatch(text, start, end))


def is_refused(name: str, listing: str) -> bool:
    pieces = [(piece, "".join(map(_letter, piece))) for piece in _pieces(name)]
    text = "".join(letters for _, letters in pieces)
    is_written = [piece.isalpha() for piece, letters in pieces for _ in letters]
    edges = {0, *accumulate(len(letters) for _, letters in pieces)}
    allowed = [span for entry in read(listing) if entry.is_exception for span in _spans(entry, text)]

    def counts(entry: _Entry, start: int, end: int) -> bool:
        straddles_words = not {start, end} <= edges and any(start < edge < end for edge in edges)
        return (
            (entry.may_follow or start in edges)
            and (entry.may_lead or end in edges)
            and not straddles_words
            and (entry.is_number or any(is_written[start:end]))  # "Room 455" spells nothing
            and not any(first <= start and end <= last for first, last in allowed)
        )

    refused = (entry for entry in read(listing) if not entry.is_exception)
    return any(counts(entry, *span) for entry in refused for span in _spans(entry, text))
