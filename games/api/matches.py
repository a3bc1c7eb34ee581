"""Matches and replays in the API."""

from collections.abc import Iterator
from datetime import date
from http import HTTPStatus
from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponseBase, StreamingHttpResponse
from ninja import Query, Router, Schema
from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from accounts.limits import Limit
from accounts.models import User
from games.api import shapes
from games.api.auth import over_limit
from games.api.errors import refuse
from games.api.lookups import Name
from games.matches.search import Cursor, Search, player_or_bot
from games.models import Match
from games.replays.responses import replay_file
from games.replays.storage import StoredReplay
from games.replays.worker import RETRY_AFTER, Busy

EXPORTS = Limit("exports", 6)
EXPORT_BATCH = 100
NDJSON = "application/x-ndjson"

router = Router(tags=["matches"])


class MatchFilters(Schema):
    pool: shapes.PoolName | None = None
    since: date | None = Field(None, description="The first day, in UTC, as YYYY-MM-DD.")
    until: date | None = Field(None, description="The last day, in UTC, as YYYY-MM-DD.")

    @field_validator("until")
    @classmethod
    def _in_order(cls, until: date | None, others: ValidationInfo) -> date | None:
        if until and until < (others.data.get("since") or date.min):
            raise ValueError("The last day comes before the first.")
        return until

    def search(self, request: HttpRequest, player: int | str | None) -> Search:
        return Search(request.user.pk, player, self.pool or "", self.since, self.until)


class MatchQuery(MatchFilters):
    player: Name | None = Field(None, description="Only this player's matches, or this house bot's.")
    cursor: Annotated[str, AfterValidator(lambda text: str(Cursor.parse(text)))] | None = Field(
        None, description="The page before gives it as next."
    )
    limit: int = Field(25, ge=1, le=100)


def _answers(media_type: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"responses": {200: {"content": {media_type: {"schema": schema}}}}}


@router.get("/matches", response=shapes.MatchPage, summary="Finished matches, newest first")
def list_matches(request: HttpRequest, asked: Query[MatchQuery]) -> shapes.MatchPage:
    """Ranked matches, and the private ones that the caller played in."""
    after = Cursor.parse(asked.cursor) if asked.cursor else None
    player = player_or_bot(asked.player) if asked.player else None
    if asked.player and player is None:
        raise Http404("No player has that name.")
    matches, older = _page(asked.search(request, player), asked.limit, after)
    return shapes.MatchPage(matches=matches, next=str(older) if older else None)


def _page(search: Search, size: int, after: Cursor | None) -> tuple[list[shapes.Match], Cursor | None]:
    matches = shapes.shown(search.candidates(size + 1, after)[: size + 1])
    if len(matches) <= size:
        return matches, None
    return matches[:size], Cursor(matches[size - 1].created_at, matches[size - 1].id)


@router.get("/matches/{id}", response=shapes.Match, summary="One match")
def get_match(request: HttpRequest, id: Name) -> shapes.Match:  # noqa: A002
    """Its id is its unguessable link, so whoever has it may see a private match too."""
    for match in shapes.shown(Match.objects.filter(id=id)):
        return match
    raise Http404("No match has that id.")


@router.get(
    "/matches/{id}/replay",
    summary="A match's replay",
    openapi_extra=_answers("application/json", {"type": "object"}),
)
def get_replay(request: HttpRequest, id: Name) -> HttpResponseBase:  # noqa: A002
    """The file that the match's page downloads and `ers verify` checks. Only an ended match has one."""
    if replay := StoredReplay.find(id):
        try:
            return replay_file(request, id, replay.file())
        except Busy:
            message = f"The site is busy with other replays. Try again in {RETRY_AFTER} s."
            return refuse(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(RETRY_AFTER)})
    raise Http404("No match with that id has a replay.")


@router.get(
    "/players/{name}/export",
    summary="All of a player's matches, streamed",
    openapi_extra=_answers(NDJSON, {"$ref": "#/components/schemas/Match"}),
)
def export_matches(request: HttpRequest, name: Name, asked: Query[MatchFilters]) -> HttpResponseBase:
    """One match a line, newest first: the same matches as the list gives this caller."""
    search = asked.search(request, User.objects.find_or_404(name).pk)
    return over_limit(EXPORTS, request) or StreamingHttpResponse(_lines(search), NDJSON)


def _lines(search: Search) -> Iterator[str]:
    after = None
    while True:
        matches, after = _page(search, EXPORT_BATCH, after)
        yield "".join(f"{match.model_dump_json()}\n" for match in matches)
        if after is None:
            return
