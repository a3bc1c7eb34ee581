"""Tells a socket's consumer who is calling."""

import io
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable
from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest

from ers_site import outages
from games.live import callers
from games.live.protocol import Close

logger = logging.getLogger(__name__)

# On threads of its own, so that a player's way back to a game is not held up by other work on the database.
_identify = database_sync_to_async(
    callers.identify, thread_sensitive=False, executor=ThreadPoolExecutor(4, "callers")
)


def naming_caller(sockets: ASGI3Application) -> ASGI3Application:
    async def name(scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        try:
            scope["caller"] = await _identify(ASGIRequest(scope | {"method": "GET"}, io.BytesIO()))
        except outages.FAULTS as error:
            logger.warning("A socket was turned away: %s", outages.first_line(error))
            await receive()
            await send({"type": "websocket.accept", "subprotocol": None, "headers": []})
            await send({"type": "websocket.close", "code": Close.TROUBLE.value, "reason": ""})
        else:
            await sockets(scope, receive, send)

    return name
