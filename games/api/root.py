"""The API as a whole."""

from typing import Any

from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema

from games.api import matches, players
from games.api.errors import Error, explain


class Api(NinjaAPI):
    _document: OpenAPISchema | None = None

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """It is slow to make, and the same for every request."""
        self._document = self._document or self._with_errors(super().get_openapi_schema(**options))
        return self._document

    def _with_errors(self, document: OpenAPISchema) -> OpenAPISchema:
        """Any operation can fail, and all in one shape."""
        error = Error.model_json_schema(ref_template=REF_TEMPLATE)
        document["components"]["schemas"] |= error.pop("$defs") | {"Error": error}
        document["components"]["securitySchemes"] = {
            "token": {"type": "http", "scheme": "bearer", "description": "Made at /accounts/tokens/."},
            "session": {
                "type": "apiKey",
                "in": "cookie",
                "name": "sessionid",
                "description": "With X-CSRFToken.",
            },
        }
        content = {"application/json": {"schema": {"$ref": REF_TEMPLATE.format(model="Error")}}}
        for path in document["paths"].values():
            for operation in path.values():
                operation["responses"]["default"] = {"description": "An error", "content": content}
        return document

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = Api(
    title="Slap",
    version="1",
    description="Players, boards, matches, replays, runs, tables, challenges and tournaments.",
    docs_url=None,
    urls_namespace="api",
)
api.add_router("", players.router)
api.add_router("", matches.router)
for _kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(_kind, lambda _request, fault: explain(fault))  # type: ignore[arg-type]
