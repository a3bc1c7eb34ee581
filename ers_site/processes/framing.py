"""The WebSocket frames that nearly all of a game is made of: one whole, small text."""

from functools import lru_cache

LONGEST_TEXT = 16_000  # characters that surely fit a frame whose length takes two bytes
_WHOLE_TEXT = 0x81  # a frame's first byte
_MASKED = 0x80  # in its second, beside a length
_LONGEST_SHORT = 125  # a longer length takes more bytes


@lru_cache(maxsize=8)
def framed(text: str) -> bytes:
    """A table's frame is wanted for each of its sockets in turn."""
    payload = text.encode()
    size = len(payload)
    return (
        bytes((_WHOLE_TEXT, size) if size <= _LONGEST_SHORT else (_WHOLE_TEXT, 126, *divmod(size, 256)))
        + payload
    )


def short_text(data: bytes) -> str | None:
    """The text, if these bytes are exactly one short frame of ASCII from a client."""
    size = len(data) - 6
    if not 0 < size <= _LONGEST_SHORT or data[0] != _WHOLE_TEXT or data[1] != _MASKED | size:
        return None
    mask = (data[2:6] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload.decode() if payload.isascii() else None
