"""The addresses under /api/v1/."""

from typing import NoReturn

from django.http import Http404, HttpRequest
from django.urls import include, path, re_path

from games.api import trying
from games.api.gate import gated
from games.api.root import api


def _nothing_here(request: HttpRequest) -> NoReturn:
    raise Http404("The API has no such address. /api/v1/openapi.json lists those that it has.")


_operations, _app, _namespace = api.urls
for _operation in _operations:
    assert _operation.callback is not None
    _operation.callback = gated(_operation.callback)

urlpatterns = [
    path("", gated(trying.page), name="api_page"),
    path("", include((_operations, _app), _namespace)),
    re_path("", gated(_nothing_here), name="api_unknown"),
]
