"""WebSocket pings, which ASGI lacks. Each server's adapter names this extension in a socket's scope.

The app sends `{"type": PING, "bytes": ...}`, and is given `{"type": PONG, "bytes": ...}` for every pong.
"""

EXTENSION = PING = "websocket.ping"
PONG = "websocket.pong"
