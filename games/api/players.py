"""Players and leaderboards in the API."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router, Schema
from pydantic import BaseModel, Field

from accounts.models import User
from games.api.lookups import Name
from games.ladder import profile, standings

router = Router(tags=["players"])


class Record(BaseModel):
    pool: str
    rating: int
    provisional: bool
    games: int
    wins: int
    rank: int | None = Field(description="On the all-time leaderboard, if the player is on it.")
    history: list[tuple[datetime, int]] = Field(description="The latest ratings, oldest first.")


class PatternFigures(BaseModel):
    pattern: str
    seen: int = Field(description="Every one that the player could have slapped, whoever took it.")
    slapped: int = Field(description="In time, whether or not somebody else was quicker.")
    won: int
    median_ms: int | None


class Reactions(BaseModel):
    """Over the player's latest slaps in ranked games."""

    good_slaps: int
    false_slaps: int
    median_ms: int | None
    patterns: list[PatternFigures]


class Versus(BaseModel):
    """How often the caller finished ahead of the player, and behind."""

    ahead: int
    behind: int


class Player(BaseModel):
    name: str
    guest: bool
    program: bool
    banned: bool
    joined: str = Field(description="The month, as YYYY-MM.")
    ratings: list[Record]
    reactions: Reactions
    versus: Versus | None = Field(description="Null unless the caller is signed in as somebody else.")


class Standing(BaseModel):
    rank: int
    name: str
    score: int = Field(description="A rating or, among the fastest hands, a median reaction in ms.")
    sample: int = Field(description="The games or slaps behind the score.")


class Leaderboard(BaseModel):
    size: int
    standings: list[Standing]


class BoardQuery(Schema):
    period: Literal["all", "month"] = Field("all", description="month: those who have played this month.")
    start: int = Field(0, ge=0, le=10**9, description="How many places to skip.")
    limit: int = Field(standings.PAGE_SIZE, ge=1, le=100)


@router.get("/players/{name}", response=Player, summary="One player")
def get_player(request: HttpRequest, name: Name) -> Player:
    """The name may be in any case."""
    player = User.objects.find_or_404(name)
    reactions = profile.reactions(player.pk)
    caller = request.user.pk
    versus = profile.head_to_head(caller, player.pk) if caller and caller != player.pk else None
    return Player(
        name=player.username,
        guest=player.is_guest,
        program=player.is_program,
        banned=player.is_banned,
        joined=f"{player.date_joined:%Y-%m}",
        ratings=[
            Record(**record._asdict(), history=profile.rating_history(player.pk, record.pool))
            for record in profile.records(player)
        ],
        reactions=Reactions(
            good_slaps=len(reactions.scores),
            false_slaps=reactions.false_slaps,
            median_ms=reactions.median_ms,
            patterns=[PatternFigures(**figures._asdict()) for figures in reactions.patterns],
        ),
        versus=Versus(**versus._asdict()) if versus else None,
    )


@router.get("/leaderboards/{board}", response=Leaderboard, summary="A leaderboard")
def get_leaderboard(
    request: HttpRequest, board: Literal["duel", "four", "sprint", "hands"], asked: Query[BoardQuery]
) -> Leaderboard:
    """The best ratings of a pool, or the fastest hands, which have no period."""
    since = standings.month_start(timezone.now()) if asked.period == "month" else None
    chosen = standings.fastest_hands() if board == "hands" else standings.by_rating(board, since=since)
    rows = [Standing(**row._asdict()) for row in chosen.rows(asked.start, asked.limit)]
    return Leaderboard(size=chosen.size(), standings=rows)
