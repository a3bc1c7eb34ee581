"""Decides which pages may open a socket.

A browser may send our cookies with a socket that another site opens, which could then play as its visitor.
"""

from typing import Any

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable
from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_welcome(origin: str | None, host: str) -> bool:
    """Every browser names the page's origin, so a client that names none is a program."""
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _port = split_domain_port(host)
    is_same_site = origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")
    return is_same_site and bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS)


def checking_origin(sockets: ASGI3Application) -> ASGI3Application:
    async def check(scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        answer = sockets if is_welcome(headers.get(b"origin"), headers.get(b"host", "")) else refuse
        await answer(scope, receive, send)

    return check


async def refuse(scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    """Answers the handshake with 403."""
    await receive()
    await send({"type": "websocket.close", "code": 1008, "reason": ""})
