"""Tournaments in the API."""

from datetime import datetime
from http import HTTPStatus
from typing import Literal

from django.http import Http404, HttpRequest
from ninja import Body, Router, Schema
from ninja.errors import HttpError
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from accounts.guests import signed_in
from accounts.limits import wait_for
from accounts.models import Token
from games.api.auth import needs
from games.api.errors import OverLimit, refusing
from games.api.lookups import Name
from tournaments import board, entries, models, organiser, queries

router = Router(tags=["tournaments"])
_SCOPE = needs(Token.Scope.TOURNAMENTS)


class Terms(Schema):
    model_config = ConfigDict(
        json_schema_extra={"example": {"name": "Trial", "format": "arena", "minutes": 10}}
    )

    name: str = Field(max_length=models.NAME_LENGTH)
    format: Literal["arena", "knockout"]
    minutes: int = Field(30, ge=1, le=models.MOST_MINUTES, description="Of an arena.")
    length: Literal["sprint", "five", "full"] = Field("sprint", description="Of each game.")
    rated: bool = False
    is_public: bool = False
    starts_at: AwareDatetime | None = Field(None, description="Null waits for the organiser.")
    best_of: Literal[1, 3, 5] = Field(1, description="In a knockout, as are the next two.")
    seeding: Literal["rating", "random"] = "rating"
    third_place: bool = False
    admits_programs: bool = Field(False, description="Not if it is rated.")


class Entry(Schema):
    name: Name = Field("", description="A guest's name in this tournament.")


_NO_ENTRY = Entry(name="")


class Standing(BaseModel):
    name: str | None = Field(description="Null for a player whose account has been deleted.")
    place: int = Field(description="In a knockout, those who got equally far share one.")
    points: int = Field(description="In a knockout, the games won.")
    games: int
    wins: int
    program: bool


class ListedTournament(Terms):
    id: str
    url: str = Field(description="The path of its page.")
    status: Literal["open", "running", "finished"]
    started_at: datetime | None = Field(description="Null also if it was called off.")
    ends_at: datetime | None


class Tournament(ListedTournament):
    code: str
    paused: bool
    standings: list[Standing]
    matches: list[str] = Field(description="The ids of all that were dealt, oldest first, void ones too.")


def _listed(tournament: models.Tournament) -> ListedTournament:
    fields = {name: getattr(tournament, name) for name in ListedTournament.model_fields.keys() - {"url"}}
    return ListedTournament(**fields, url=tournament.get_absolute_url())


def _found(tournament_id: str) -> models.Tournament:
    if tournament := queries.reachable().filter(pk=tournament_id).first():
        return tournament
    raise Http404("No tournament has that id.")


def _shown(tournament_id: str) -> Tournament:
    tournament = _found(tournament_id)
    recent = board.recent(tournament)
    return Tournament(
        **dict(_listed(tournament)),
        code=tournament.code,
        paused=tournament.paused_at is not None,
        standings=[Standing.model_validate(row, from_attributes=True) for row in recent.standings],
        matches=list(tournament.games.exclude(match=None).order_by("id").values_list("match", flat=True)),
    )


@router.get("/tournaments", response=list[ListedTournament], summary="Public tournaments")
def list_tournaments(request: HttpRequest) -> list[ListedTournament]:
    """Those in play, those to come and the latest to finish, as the site lists them."""
    return list(map(_listed, queries.coming() + queries.finished()))


@router.post("/tournaments", response=Tournament, summary="Create a tournament", openapi_extra=_SCOPE)
def create_tournament(request: HttpRequest, terms: Terms) -> Tournament:
    """It needs an account. The organiser plays only if they join."""
    user = signed_in(request)
    if user.is_guest or user.is_program or user.is_banned:
        raise HttpError(HTTPStatus.FORBIDDEN, "Only a member who is not banned can create a tournament.")
    with refusing(HTTPStatus.UNPROCESSABLE_ENTITY):
        terms.name = organiser.valid_name(terms.name)
        organiser.check_programs(rated=terms.rated, admits_programs=terms.admits_programs)
        terms.starts_at = terms.starts_at and organiser.valid_start(terms.starts_at)
    if wait := wait_for(request, "tournament"):
        raise OverLimit("You have created many tournaments this hour.", wait)
    with refusing(HTTPStatus.CONFLICT):
        return _shown(organiser.create(user, models.Tournament(**dict(terms))).pk)


@router.get("/tournaments/{id}", response=Tournament, summary="One tournament, with its standings")
def get_tournament(request: HttpRequest, id: Name) -> Tournament:  # noqa: A002
    """Its id is its unguessable link, so whoever has it may see an unlisted tournament too."""
    return _shown(id)


@router.post(
    "/tournaments/{id}/join",
    response=Tournament,
    summary="Join, or come back from a pause",
    openapi_extra=_SCOPE,
)
def join_tournament(request: HttpRequest, id: Name, entry: Body[Entry] = _NO_ENTRY) -> Tournament:  # noqa: A002
    """Each game is then announced on `/ws/me/`."""
    with refusing(HTTPStatus.CONFLICT):
        entries.join(_found(id).pk, signed_in(request), entry.name)
    return _shown(id)


@router.post(
    "/tournaments/{id}/leave",
    response=Tournament,
    summary="Leave, or pause in a running arena",
    openapi_extra=_SCOPE,
)
def leave_tournament(request: HttpRequest, id: Name) -> Tournament:  # noqa: A002
    entries.leave(_found(id).pk, signed_in(request))
    return _shown(id)


@router.post(
    "/tournaments/{id}/start", response=Tournament, summary="Start it, as its organiser", openapi_extra=_SCOPE
)
def start_tournament(request: HttpRequest, id: Name) -> Tournament:  # noqa: A002
    if not organiser.may_run(request.user, _found(id)):
        raise HttpError(HTTPStatus.FORBIDDEN, "Only its organiser can start a tournament.")
    with refusing(HTTPStatus.CONFLICT):
        organiser.start(id)
    return _shown(id)
