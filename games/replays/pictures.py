"""Turns a drawing in SVG into the PNG that chat programs ask for."""

import base64
import re
import unicodedata

import fontpkg
import resvg_py

WIDTH = 1200
_LETTER_WIDTH = 0.62  # of the font's size; a little over the mean, since nothing is measured
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def rasterise(drawing: bytes) -> bytes:
    """The system's fonts stand in for letters that the display typeface lacks."""
    font = str(fontpkg.path("Lilita One"))
    return resvg_py.svg_to_bytes(drawing.decode(), font_files=[font], font_family="Lilita One")


def embedded(drawing: bytes) -> str:
    """An address for one drawing inside another, so that drawing them opens no file."""
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing).decode()}"


def fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def size_to_fit(words: str, width: int, largest: int) -> int:
    """A size of font at which the words keep to this width."""
    letters = sum(
        1.6 if each in "MWmw" or unicodedata.east_asian_width(each) in "WF" else 1 for each in words
    )
    return min(largest, int(width / (_LETTER_WIDTH * max(letters, 1))))
