"""A limit on a request's size: Daphne would write any amount to disk before Django could refuse it."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

from games.replays.file import MEBIBYTE
from games.replays.opening import UPLOAD_BYTES

BODY_BYTES = MEBIBYTE
LARGER_BODIES = {b"/matches/open/": UPLOAD_BYTES}


class LimitedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _limit = BODY_BYTES

    def gotLength(self, length: int | None) -> None:  # noqa: N802 (Twisted's name)
        # Twisted tells a request its own path only once the whole body is in.
        self._limit = LARGER_BODIES.get(self.channel._path, BODY_BYTES)
        super().gotLength(length)

    def handleContentChunk(self, chunk: bytes) -> None:  # noqa: N802 (Twisted's name)
        self._received += len(chunk)
        if self._received <= self._limit:
            super().handleContentChunk(chunk)

    def process(self) -> Any:
        if self._received > self._limit:
            cause = f"The request is over {self._limit // MEBIBYTE} MiB."
            return self.basic_error(413, b"Content Too Large", cause)
        return super().process()


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802 (Twisted's name)
        protocol = super().buildProtocol(address)
        protocol.requestFactory = LimitedRequest
        return protocol
