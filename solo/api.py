"""Runs and their boards in the API."""

from datetime import date, datetime
from typing import Literal

from django.http import Http404, HttpRequest
from django.utils import timezone
from ninja import Query, Router, Schema
from pydantic import BaseModel, Field

from accounts.models import User
from games.api.lookups import Name
from games.ladder.standings import PAGE_SIZE
from solo import boards, courses, models

router = Router(tags=["runs"])

ModeName = Literal["daily", "practice", "survival", "drill", "race"]


class RunSlap(BaseModel):
    card: int = Field(description="Its place in the pile, from 1.")
    score: int
    reaction: int
    elapsed: int
    round_trip: int
    device: courses.Device


class RunPile(BaseModel):
    cards: list[str]
    pattern: str
    pace_ms: int
    slap: RunSlap | None = Field(description="Null for a miss.")
    false_slaps: list[RunSlap]
    is_cut: bool = Field(description="It was interrupted before its pattern, and only its false slaps count.")


class Run(BaseModel):
    id: str
    player: str
    mode: str = Field(description="daily, practice, survival, drill or race.")
    day: date = Field(description="In UTC, when it began.")
    started_at: datetime
    ended_at: datetime
    time_ms: int = Field(description="Its reactions added up, with the time for misses and false slaps.")
    taken: int = Field(description="The patterns that were slapped in time.")
    device: str = Field(description="key, touch, mouse, mixed, or empty if nothing was slapped.")
    scored: bool = Field(description="It counts for boards and personal bests.")
    ghost: str | None = Field(description="The run that a race was against, unless that has been deleted.")
    patterns: list[str]
    piles: list[RunPile]


class RunStanding(BaseModel):
    rank: int
    name: str
    run: str
    time_ms: int
    taken: int
    device: str


class RunBoard(BaseModel):
    size: int
    standings: list[RunStanding]


class RunBoardQuery(Schema):
    device: courses.Device | None = None
    day: date | None = Field(None, description="For the daily, in UTC. Today if left out.")
    start: int = Field(0, ge=0, le=10**9, description="How many places to skip.")
    limit: int = Field(PAGE_SIZE, ge=1, le=100)


class RunListing(Schema):
    mode: ModeName | None = None
    start: int = Field(0, ge=0, le=10**6, description="How many runs to skip.")
    limit: int = Field(25, ge=1, le=100)


def _shown(run: models.Run) -> Run:
    named = {"player": run.user.username, "scored": run.is_scored, "ghost": run.ghost_id}
    return Run.model_validate(
        vars(run) | named | {"patterns": run.course.patterns, "piles": run.stored_piles}
    )


_finished = models.Run.objects.filter(ended_at__isnull=False).select_related("user")


@router.get("/runs/{id}", response=Run, summary="One finished run")
def get_run(request: HttpRequest, id: Name) -> Run:  # noqa: A002
    """With every pile and slap."""
    if run := _finished.filter(id=id).first():
        return _shown(run)
    raise Http404("No finished run has that id.")


@router.get("/players/{name}/runs", response=list[Run], summary="A player's finished runs, newest first")
def list_runs(request: HttpRequest, name: Name, asked: Query[RunListing]) -> list[Run]:
    """The name may be in any case."""
    runs = _finished.filter(user=User.objects.find_or_404(name)).order_by("-started_at")
    chosen = runs.filter(mode=asked.mode) if asked.mode else runs
    return [_shown(run) for run in chosen[asked.start : asked.start + asked.limit]]


@router.get("/boards/{board}", response=RunBoard, summary="The board of the daily or of survival")
def get_board(
    request: HttpRequest, board: Literal["daily", "survival"], asked: Query[RunBoardQuery]
) -> RunBoard:
    """Members only. The daily goes by time, and survival by the piles taken and then by time."""
    day = asked.day or models.day_of(timezone.now())
    chosen = boards.board(boards.SURVIVAL if board == "survival" else day.isoformat(), asked.device or "")
    standings = [
        RunStanding(
            rank=row.rank,
            name=row.name,
            run=row.entrant.run_id,
            time_ms=row.score,
            taken=row.sample,
            device=row.entrant.run.device,
        )
        for row in chosen.rows(asked.start, asked.limit)
    ]
    return RunBoard(size=chosen.size(), standings=standings)
