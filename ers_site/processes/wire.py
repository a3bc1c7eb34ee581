"""Daphne's side of one socket."""

from daphne.ws_protocol import WebSocketProtocol

# What is held for a peer that has stopped reading, beyond the kernel's own buffer.
UNREAD_BYTES = 256 * 1024


class Wire(WebSocketProtocol):  # type: ignore[misc]
    """It drops a peer that stops reading, for which Daphne would buffer without limit."""

    def onOpen(self) -> None:  # noqa: N802 (Twisted's names, here and below)
        # Twisted tells a transport's producer when the buffer is full. Until now that was the HTTP channel.
        self.transport.unregisterProducer()
        self.transport.bufferSize = UNREAD_BYTES
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:  # noqa: N802
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:  # noqa: N802
        pass

    def stopProducing(self) -> None:  # noqa: N802
        pass
