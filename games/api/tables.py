"""Private tables in the API. Everything after their creation happens on their sockets."""

from http import HTTPStatus
from typing import Literal

from django.http import HttpRequest
from django.urls import reverse
from msgspec.structs import replace
from ninja import Body, Router, Schema
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field

from accounts.guests import signed_in
from accounts.limits import wait_for
from accounts.models import Token
from games.api.auth import needs
from games.api.errors import OverLimit
from games.matches import sources
from games.matches.start import why_closed
from games.matches.tables import open_waiting_room
from games.referee.length import by_length
from games.referee.setup import Pace
from games.referee.timing import MAX_LEAST_REACTION

router = Router(tags=["tables"])


class Game(Schema):
    length: Literal["sprint", "five", "full"] = "sprint"
    pace: Pace = "normal"
    least_reaction: int = Field(
        0, ge=0, le=MAX_LEAST_REACTION, description="A program's slap counts as no quicker, in ms."
    )


class NewTable(Game):
    model_config = ConfigDict(json_schema_extra={"example": {"length": "sprint", "least_reaction": 400}})

    keep_seat: bool = Field(
        True, description="For you. Without it, whoever sits first has the host's role too."
    )


class Table(BaseModel):
    code: str
    url: str = Field(description="The path of its page.")
    socket: str = Field(description="The path of its socket.")


_USUAL = NewTable.model_validate({})


@router.post(
    "/tables", response=Table, summary="Create a private table", openapi_extra=needs(Token.Scope.TABLES)
)
def create_table(request: HttpRequest, asked: Body[NewTable] = _USUAL) -> Table:
    """It closes after five minutes in which nobody seated is connected."""
    user = signed_in(request)
    if user.is_banned:
        raise HttpError(HTTPStatus.FORBIDDEN, "Your account is banned.")
    if cause := why_closed():
        raise HttpError(
            HTTPStatus.CONFLICT,
            "The server is full." if cause == "full" else "New games are paused for maintenance.",
        )
    if wait := wait_for(request, "table"):
        raise OverLimit("Your network address has created many tables lately.", wait)
    setup = replace(
        by_length(sources.setup(pace=asked.pace))[asked.length], least_reaction=asked.least_reaction
    )
    code = open_waiting_room(sources.LOBBY, setup, user, keeps_seat=asked.keep_seat)
    return Table(code=code, url=reverse("table", args=[code]), socket=f"/ws/t/{code}/")
