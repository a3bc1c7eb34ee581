"""A client's socket, cheap enough to open by the thousand."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

Frame = dict[str, Any]
FAILURES = (OSError, WSError, TimeoutError)
_DATA = (WSMsgType.TEXT, WSMsgType.BINARY)


class Line(WSListener):
    """`closed` resolves to the close code, which is 1006 if the connection just broke."""

    def __init__(self, hear: Callable[[bytes], None]) -> None:
        super().__init__()
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._hear = hear
        self._code = 1006
        self._transport: WSTransport | None = None

    async def open(self, url: str, headers: Mapping[str, str] | None = None) -> None:
        address = url.replace("http", "ws", 1)
        await ws_connect(lambda: self, address, extra_headers=headers, websocket_handshake_timeout=30)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type in _DATA:
            self._hear(frame.get_payload_as_bytes())
        elif frame.msg_type == WSMsgType.CLOSE:
            self._code = int.from_bytes(frame.get_payload_as_bytes()[:2])
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if not self.closed.done():
            self.closed.set_result(self._code)

    def write(self, text: bytes) -> None:
        if self._transport and not self.closed.done():
            self._transport.send(WSMsgType.TEXT, text)

    def write_binary(self, data: bytes) -> None:
        if self._transport and not self.closed.done():
            self._transport.send(WSMsgType.BINARY, data)

    def send(self, kind: str, **fields: object) -> None:
        self.write(msgspec.json.encode({"type": kind, **fields}))

    def close(self) -> None:
        if self._transport:
            self._transport.disconnect()
