"""The page to try the API on, made from its OpenAPI document."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from games.api.gate import REQUESTS
from games.api.root import api


@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    operations = [
        operation
        | {"method": method.upper(), "path": path, "fields": list(map(_field, operation["parameters"]))}
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method, operation in methods.items()
    ]
    return render(request, "games/api.html", {"operations": operations, "limit": REQUESTS.size})


def _field(parameter: dict[str, Any]) -> dict[str, Any]:
    schema = parameter["schema"]
    # An optional parameter is a choice between its own type and null.
    return {**parameter, **schema.get("anyOf", [schema])[0]}
