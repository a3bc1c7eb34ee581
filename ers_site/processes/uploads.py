"""A limit on a request's size: Daphne would write any amount to disk before Django could refuse it."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

BODY_BYTES = 1024 * 1024


class LimitedRequest(WebRequest):  # type: ignore[misc]
    _received = 0

    def handleContentChunk(self, chunk: bytes) -> None:  # noqa: N802 (Twisted's name)
        self._received += len(chunk)
        if self._received <= BODY_BYTES:
            super().handleContentChunk(chunk)

    def process(self) -> Any:
        if self._received > BODY_BYTES:
            return self.basic_error(413, b"Content Too Large", "The request is over 1 MiB.")
        return super().process()


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802 (Twisted's name)
        protocol = super().buildProtocol(address)
        protocol.requestFactory = LimitedRequest
        return protocol
