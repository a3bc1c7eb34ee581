"""Decoding a text file however an editor saved it."""

import codecs
from typing import Final

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
)


class NotTextError(ValueError):
    """Bytes that cannot be read as text, with the line (from 1) where reading stopped."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


def decode_text(raw: bytes) -> str:
    """The text of a UTF-8, UTF-16 or UTF-32 file, with `\\n` line ends and no byte-order mark.

    Unmarked UTF-16 is recognised when it starts with an ASCII character, as JSON always does.
    """
    encoding = _encoding(raw)
    try:
        text = _tidy(raw.decode(encoding))
    except UnicodeDecodeError as error:
        line = _tidy(raw[: error.start].decode(encoding)).count("\n") + 1
        raise NotTextError(line, f"this is not {encoding} text; save the file as UTF-8") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise NotTextError(line, "this is binary, not text; save the file as UTF-8")
    return text


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    if raw[:1] == b"\0":
        return "UTF-16-BE"
    return "UTF-16-LE" if raw[1:2] == b"\0" else "UTF-8"


def _tidy(text: str) -> str:
    # Files joined end to end keep a mark at the start of each part.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.lstrip("\ufeff") for line in lines)
