"""Which files can be a logo. SVG cannot, since it can carry a script."""

import hashlib
from typing import Final

MOST_KIB: Final = 200


def type_of(picture: bytes) -> str | None:
    """The media type, read from the file's content. None for an unknown type or a truncated file."""
    if picture.startswith(b"\x89PNG\r\n\x1a\n") and b"IEND\xaeB`\x82" in picture:
        return "image/png"
    if picture.startswith(b"\xff\xd8\xff") and b"\xff\xd9" in picture:
        return "image/jpeg"
    is_whole = int.from_bytes(picture[4:8], "little") + 8 <= len(picture)
    return "image/webp" if picture[:4] + picture[8:12] == b"RIFFWEBP" and is_whole else None


def digest(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:16] if picture else ""
