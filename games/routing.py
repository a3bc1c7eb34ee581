"""The sockets' routes."""

from typing import Any

from django.urls import re_path

from games.bots.levels import LEVELS
from games.bots.roster import on_duty
from games.ladder.consumer import QueueConsumer
from games.live.consumer import TableConsumer

websocket_urlpatterns: list[Any] = [
    re_path(
        r"^ws/t/(?P<code>[A-Z0-9]{1,12})/$",
        TableConsumer.as_asgi(bots=lambda: dict.fromkeys(LEVELS) | on_duty()),
    ),
    re_path(r"^ws/queue/$", QueueConsumer.as_asgi()),
]
