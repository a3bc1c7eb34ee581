"""Daphne's side of one socket."""

import asyncio
import time

from daphne.ws_protocol import WebSocketProtocol

from .framing import LONGEST_TEXT, framed, short_text

# What is held for a peer that has stopped reading, beyond the kernel's own buffer.
UNREAD_BYTES = 256 * 1024


_READ_BYTES = 64 * 1024


class Wire(WebSocketProtocol):  # type: ignore[misc]
    """It drops a peer that stops reading, for which Daphne would buffer without limit.

    It also reads and writes the usual small frame itself, which is much of what a move costs. Anything
    else is left to Daphne.
    """

    def serverSend(self, content: str, binary: bool = False) -> None:  # noqa: N802
        if self.state != self.STATE_OPEN:
            return  # the peer has begun to close, and Daphne would raise
        transport = self.transport
        if binary or len(content) > LONGEST_TEXT or transport.dataBuffer or transport._tempDataLen:
            super().serverSend(content, binary)
            return
        frame = framed(content)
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
        # In place of Twisted's callback, which it still removes when the socket closes.
        asyncio.get_running_loop().add_reader(self.transport.fileno(), self._read)

    def _read(self) -> None:
        try:
            data = self.transport.socket.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.transport.stopReading()
            self.transport.startReading()  # Twisted finds the end for itself
            return
        is_between_messages = not (self.data or self.current_frame or self.inside_message)
        if self.state == self.STATE_OPEN and is_between_messages and (text := short_text(data)):
            self.last_ping = time.time()
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        else:
            self.dataReceived(data)

    def connectionLost(self, reason: object) -> None:  # noqa: N802
        super().connectionLost(reason)
        # Autobahn leaves the socket pointing at itself, to lie in memory until a rare full collection.
        self.is_closed.addCallback(lambda _: None)

    def pauseProducing(self) -> None:  # noqa: N802
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:  # noqa: N802
        pass

    def stopProducing(self) -> None:  # noqa: N802
        pass
