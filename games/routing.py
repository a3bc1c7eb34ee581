"""The sockets' routes."""

from typing import Any

from django.urls import re_path

from games.sockets.queue import QueueConsumer
from games.sockets.table import TableConsumer

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/t/(?P<code>[A-Z0-9]{1,12})/$", TableConsumer.as_asgi()),
    re_path(r"^ws/queue/$", QueueConsumer.as_asgi()),
]
