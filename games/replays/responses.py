"""Answers with JSON that is already gzipped. A long answer goes out in pieces."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import patch_vary_headers

from games.replays.file import GZIP_WINDOW, MEBIBYTE
from games.replays.playback import Gzipped

PIECE = 64 * 1024

_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


def gzipped_json(request: HttpRequest, content: Gzipped) -> HttpResponseBase:
    """It closes the content's file."""
    as_is = bool(_ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")))
    packed_size, plain_size = _sizes(content)
    response: HttpResponseBase
    if packed_size <= PIECE and plain_size <= MEBIBYTE:
        with content.start:
            whole = content.start.read() + content.end
        response = HttpResponse(whole if as_is else gzip.decompress(whole), "application/json")
    else:
        response = StreamingHttpResponse(_Stream(content, as_is), "application/json")
    response["Content-Length"] = packed_size if as_is else plain_size
    if as_is:
        response["Content-Encoding"] = "gzip"
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def replay_file(request: HttpRequest, match_id: str, content: Gzipped) -> HttpResponseBase:
    response = gzipped_json(request, content)
    response["Content-Disposition"] = f'attachment; filename="slap-{match_id}.json"'
    return response


def _sizes(content: Gzipped) -> tuple[int, int]:
    """Gzipped and plain. A gzip stream's last four bytes give its plain size."""
    here = content.start.tell()
    content.start.seek(-4, os.SEEK_END)
    last = (content.start.read() + content.end)[-4:]
    packed = content.start.tell() - here + len(content.end)
    content.start.seek(here)
    return packed, int.from_bytes(last, "little")


class _Stream:
    def __init__(self, content: Gzipped, as_is: bool) -> None:
        self._content, self._as_is = content, as_is

    def __iter__(self) -> Iterator[bytes]:
        with self._content.start:
            yield from self._packed() if self._as_is else self._plain()

    def close(self) -> None:
        """Django calls it, even for an answer that was never sent."""
        self._content.start.close()

    def _packed(self) -> Iterator[bytes]:
        while piece := self._content.start.read(PIECE):
            yield piece
        yield self._content.end

    def _plain(self) -> Iterator[bytes]:
        inflater = zlib.decompressobj(GZIP_WINDOW)
        for packed in self._packed():
            piece = inflater.decompress(packed, PIECE)
            while piece:
                yield piece
                piece = inflater.decompress(inflater.unconsumed_tail, PIECE)
