"""The addresses under /api/v1/."""

import re
from typing import NoReturn

from django.http import Http404, HttpRequest
from django.urls import URLPattern, URLResolver, include, path, re_path
from ninja import Router

from games.api import account, explorer, tables
from games.api.auth import api_view, scope_of
from games.api.root import api


def _nothing_here(request: HttpRequest) -> NoReturn:
    raise Http404("The API has no such address. /api/v1/openapi.json lists those that it has.")


def with_routers(*routers: Router) -> list[URLPattern | URLResolver]:
    """The game's own operations, and those of the apps that build on it. Call it once."""
    routers = (account.router, tables.router, *routers)
    for router in routers:
        api.add_router("", router)
    operations, app, namespace = api.urls
    methods = {
        re.sub("{.*?}", "", address): {
            method: scope_of(operation.openapi_extra)
            for operation in view.operations
            for method in operation.methods
        }
        for router in routers
        for address, view in router.path_operations.items()
    }
    for operation in operations:
        assert operation.callback is not None
        address = "/" + re.sub("<.*?>", "", str(operation.pattern))
        operation.callback = api_view(operation.callback, methods.get(address, {"GET": None}))
    return [
        path("", api_view(explorer.page), name="api_page"),
        path("", include((operations, app), namespace)),
        re_path("", api_view(_nothing_here), name="api_unknown"),
    ]
