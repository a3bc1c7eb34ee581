"""The caller's own account in the API."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from ninja import Router
from pydantic import BaseModel, Field

from accounts.guests import signed_in
from accounts.limits import wait_for
from accounts.models import Token
from accounts.personal_data import everything_about
from games.api.auth import needs
from games.api.errors import OverLimit
from games.matches.claims import current_table

router = Router(tags=["account"])
_SCOPE = needs(Token.Scope.READ)


class Me(BaseModel):
    player: str = Field(description="Your id at a table.")
    name: str
    program: bool
    table: str | None = Field(description="The code of the table whose game you are in.")


@router.get("/me", response=Me, summary="Who you are", openapi_extra=_SCOPE)
def get_me(request: HttpRequest) -> Me:
    user = signed_in(request)
    return Me(player=str(user.pk), name=user.username, program=user.is_program, table=current_table(user.pk))


@router.get("/me/data", response=dict[str, Any], summary="All that is kept about you", openapi_extra=_SCOPE)
def get_own_data(request: HttpRequest) -> JsonResponse:
    """The same as "Download my data" on the account page."""
    if wait := wait_for(request, "export"):
        raise OverLimit("You have asked for your data often this hour.", wait)
    return JsonResponse(everything_about(signed_in(request)))
