"""The page to try the API on, made from its OpenAPI document."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from games.api.auth import REQUESTS, scope_of
from games.api.root import api


@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    operations = [
        operation
        | {"method": method.upper(), "path": path, "fields": list(map(_field, operation["parameters"]))}
        | {"scope": scope_of(operation), "example": _example(operation, document["components"]["schemas"])}
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    return render(request, "games/api.html", {"operations": operations, "limit": REQUESTS.size})


def _example(operation: dict[str, Any], schemas: dict[str, Any]) -> str:
    body = json.dumps(operation.get("requestBody"))
    examples = (
        schema["example"] for name, schema in schemas.items() if "example" in schema and f'/{name}"' in body
    )
    return next(map(json.dumps, examples), "")


def _field(parameter: dict[str, Any]) -> dict[str, Any]:
    schema = parameter["schema"]
    # An optional parameter is a choice between its own type and null.
    return {**parameter, **schema.get("anyOf", [schema])[0]}
