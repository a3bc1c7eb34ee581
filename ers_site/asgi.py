"""The ASGI app, which relies on `ers serve` having prepared everything that it uses."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.urls import get_resolver, re_path

from ers_site import origins, sockets, static
from games.routing import websocket_urlpatterns

# Django's annotations describe views, not the ASGI apps that Channels routes to.
_refuse: Any = origins.refuse
_pages: Any = ASGIHandler()

# Importing the views now spares the first visitor the wait, and stops a broken site from starting.
_ = get_resolver().url_patterns

application = ProtocolTypeRouter(
    {
        "http": static.serving(settings.STATIC_ROOT, settings.STATIC_URL, _pages),
        "websocket": origins.checking_origin(
            sockets.naming_caller(URLRouter([*websocket_urlpatterns, re_path("", _refuse)]))
        ),
    }
)
