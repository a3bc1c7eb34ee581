"""Daphne's side of one socket."""

import time
from functools import lru_cache

from daphne.ws_protocol import WebSocketProtocol

# What is held for a peer that has stopped reading, beyond the kernel's own buffer.
UNREAD_BYTES = 256 * 1024


_WHOLE_TEXT = 0x81  # a frame's first byte
_MASKED = 0x80  # in its second, beside a length
_LONGEST_SHORT = 125  # a longer length takes more bytes


@lru_cache(maxsize=8)
def _framed(text: str) -> bytes:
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


class Wire(WebSocketProtocol):  # type: ignore[misc]
    """It drops a peer that stops reading, for which Daphne would buffer without limit.

    It also reads and writes the usual small frame itself, which halves the cost of a move. Anything else is
    left to Daphne.
    """

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        is_between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        if is_between_messages and (text := short_text(data)):
            self.last_ping = time.time()
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        else:
            super().dataReceived(data)

    def serverSend(self, content: str, binary: bool = False) -> None:  # noqa: N802
        if self.state != self.STATE_OPEN:
            return  # the peer has begun to close, and Daphne would raise
        transport = self.transport
        if binary or len(content) > 16_000 or transport.dataBuffer or transport._tempDataLen:
            super().serverSend(content, binary)
            return
        frame = _framed(content)
        try:
            sent = transport.socket.send(frame)
        except OSError:
            sent = 0  # Twisted knows what to do
        if sent < len(frame):
            transport.write(frame[sent:])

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
