"""The floor's server: an ASGI app that passes each frame on to its table's four sockets."""

from collections import defaultdict
from typing import Any

_tables: dict[str, list[Any]] = defaultdict(list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    table = _tables[scope["path"]]
    await receive()
    await send({"type": "websocket.accept"})
    table.append(send)
    while (message := await receive())["type"] == "websocket.receive":
        for seat in table:
            await seat({"type": "websocket.send", "text": message["text"]})
    table.remove(send)
