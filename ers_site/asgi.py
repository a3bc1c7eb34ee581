"""The ASGI app, which relies on `ers serve` having prepared everything that it uses."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver, re_path

from ers_site import bad_input, origins, request_limits, static
from ers_site.page_threads import PageThreads
from games.live import runtime
from games.routing import websocket_urlpatterns
from social.consumer import PersonConsumer
from solo.consumer import RunConsumer
from tournaments.consumer import TournamentConsumer

# Django's annotations describe views, not the ASGI apps that Channels routes to.
_refuse: Any = origins.refuse
_pages: Any = PageThreads(bad_input.refusing_undecodable(WSGIHandler()), runtime.report_delay)

# Importing the views now spares the first visitor the wait, and stops a broken site from starting.
_ = get_resolver().url_patterns

_sockets = [
    *websocket_urlpatterns,
    re_path(r"^ws/runs/(?P<run_id>\w{1,14})/$", RunConsumer.as_asgi()),
    re_path(r"^ws/me/$", PersonConsumer.as_asgi()),
    re_path(r"^ws/tournaments/(?P<id>[A-Za-z0-9]{1,14})/$", TournamentConsumer.as_asgi()),
    re_path("", _refuse),
]
_by_protocol = ProtocolTypeRouter(
    {
        "http": static.serving(settings.STATIC_ROOT, settings.STATIC_URL, _pages),
        "websocket": origins.checking_origin(URLRouter(_sockets)),
    }
)
application = request_limits.with_plain_headers(_by_protocol)
