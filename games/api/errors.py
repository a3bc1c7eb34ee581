"""The API's error responses, which all have one format."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.core import exceptions
from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpResponse, JsonResponse
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from games.outages import OUTAGES

logger = logging.getLogger(__name__)

OUTAGE_WAIT = 5  # seconds

_CODES = {
    HTTPStatus.BAD_REQUEST: "bad_request",
    HTTPStatus.UNAUTHORIZED: "signed_out",
    HTTPStatus.FORBIDDEN: "forbidden",
    HTTPStatus.NOT_FOUND: "not_found",
    HTTPStatus.METHOD_NOT_ALLOWED: "method_not_allowed",
    HTTPStatus.CONFLICT: "refused",
    HTTPStatus.UNPROCESSABLE_ENTITY: "invalid",
    HTTPStatus.TOO_MANY_REQUESTS: "rate_limited",
    HTTPStatus.INTERNAL_SERVER_ERROR: "server_error",
    HTTPStatus.SERVICE_UNAVAILABLE: "unavailable",
}


class Problem(BaseModel):
    code: str = Field(description=f"One of {', '.join(_CODES.values())}.")
    message: str = Field(description="For people. Its wording may change.")


class Error(BaseModel):
    error: Problem


class OverLimit(HttpError):
    def __init__(self, message: str, wait: int) -> None:
        super().__init__(HTTPStatus.TOO_MANY_REQUESTS, message)
        self.wait = wait  # seconds


def refuse(status: HTTPStatus, message: str, headers: dict[str, str] | None = None) -> HttpResponse:
    body = Error(error=Problem(code=_CODES[status], message=message))
    return JsonResponse(body.model_dump(), status=status, headers=headers)


@contextmanager
def refusing(status: HTTPStatus) -> Iterator[None]:
    """Turns Django's ValidationError into an API error with this status."""
    try:
        yield
    except exceptions.ValidationError as refusal:
        raise HttpError(status, " ".join(refusal.messages)) from None


def holds_nul(name: str) -> HttpResponse:
    return refuse(HTTPStatus.UNPROCESSABLE_ENTITY, f"`{name[:40]}`: A null character is not allowed.")


def explain(fault: BaseException) -> HttpResponse:
    match fault:
        case Http404():
            return refuse(HTTPStatus.NOT_FOUND, str(fault))
        case ValidationError():
            causes = (f"`{error['loc'][-1]}`: {error['msg'].rstrip('.')}." for error in fault.errors)
            return refuse(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(causes).replace("Value error, ", ""))
        case OverLimit():
            return refuse(HTTPStatus.TOO_MANY_REQUESTS, str(fault), {"Retry-After": str(fault.wait)})
        case HttpError():
            return refuse(HTTPStatus(fault.status_code), str(fault))
        case BadRequest() | SuspiciousOperation() | PermissionDenied():
            return refuse(HTTPStatus.BAD_REQUEST, "The request is malformed.")
        case _ if isinstance(fault, OUTAGES):
            message = "The site is briefly unavailable."
            return refuse(HTTPStatus.SERVICE_UNAVAILABLE, message, {"Retry-After": str(OUTAGE_WAIT)})
    logger.error("The API failed", exc_info=fault)
    return refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong on our side.")
