"""Matches and replays in the API."""

from collections.abc import AsyncIterator
from datetime import date
from typing import Annotated, Any

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from ninja import Query, Router, Schema
from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from games.api import shapes
from games.api.gate import over_budget
from games.api.lookups import Name, player_named
from games.models import Match, Replay
from games.replays.finding import Cursor, Search
from games.replays.serving import replay_file
from games.throttling import Budget

EXPORTS = Budget("exports", 6)
EXPORT_BATCH = 100
NDJSON = "application/x-ndjson"

router = Router(tags=["matches"])


class Narrowing(Schema):
    pool: shapes.PoolName | None = None
    since: date | None = Field(None, description="The first day, in UTC, as YYYY-MM-DD.")
    until: date | None = Field(None, description="The last day, in UTC, as YYYY-MM-DD.")

    @field_validator("until")
    @classmethod
    def _in_order(cls, until: date | None, others: ValidationInfo) -> date | None:
        if until and until < (others.data.get("since") or date.min):
            raise ValueError("The last day comes before the first.")
        return until

    def search(self, request: HttpRequest, name: str | None) -> Search:
        player = player_named(name).pk if name else None
        return Search(request.user.pk, player, self.pool or "", self.since, self.until)


class Listing(Narrowing):
    player: Name | None = Field(None, description="Only this player's matches.")
    cursor: Annotated[str, AfterValidator(lambda text: str(Cursor.parse(text)))] | None = Field(
        None, description="The page before gives it as next."
    )
    limit: int = Field(25, ge=1, le=100)


def _answers(media_type: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"responses": {200: {"content": {media_type: {"schema": schema}}}}}


@router.get("/matches", response=shapes.MatchPage, summary="Finished matches, newest first")
def list_matches(request: HttpRequest, asked: Query[Listing]) -> shapes.MatchPage:
    """Ranked matches, and the private ones that the caller played in."""
    after = Cursor.parse(asked.cursor) if asked.cursor else None
    matches, older = asked.search(request, asked.player).page(asked.limit, after)
    return shapes.MatchPage(matches=list(map(shapes.shown, matches)), next=str(older) if older else None)


@router.get("/matches/{id}", response=shapes.Match, summary="One match")
def get_match(request: HttpRequest, id: Name) -> shapes.Match:  # noqa: A002
    """Its id is its unguessable link, so whoever has it may see a private match too."""
    if match := Match.objects.with_players().filter(id=id).first():
        return shapes.shown(match)
    raise Http404("No match has that id.")


@router.get(
    "/matches/{id}/replay",
    summary="A match's replay",
    openapi_extra=_answers("application/json", {"type": "object"}),
)
def get_replay(request: HttpRequest, id: Name) -> HttpResponse:  # noqa: A002
    """The file that the match's page downloads and `ers verify` checks. Only an ended match has one."""
    if replay := Replay.objects.filter(match_id=id).first():
        return replay_file(request, replay)
    raise Http404("No match with that id has a replay.")


@router.get(
    "/players/{name}/export",
    summary="All of a player's matches, streamed",
    openapi_extra=_answers(NDJSON, {"$ref": "#/components/schemas/Match"}),
)
def export_matches(request: HttpRequest, name: Name, asked: Query[Narrowing]) -> HttpResponseBase:
    """One match a line, newest first: the same matches as the list gives this caller."""
    search = asked.search(request, name)
    return over_budget(EXPORTS, request) or StreamingHttpResponse(_lines(search), NDJSON)


async def _lines(search: Search) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django reads an ordinary iterator to its end before it sends any."""
    after = None
    while True:
        lines, after = await sync_to_async(_batch)(search, after)
        yield lines
        if after is None:
            return


def _batch(search: Search, after: Cursor | None) -> tuple[str, Cursor | None]:
    matches, older = search.page(EXPORT_BATCH, after)
    connection.close()  # back to the pool, so that long exports cannot starve the pages
    return "".join(f"{shapes.shown(match).model_dump_json()}\n" for match in matches), older
