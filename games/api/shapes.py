"""A match as the API shows it: what its page shows, and no more."""

from datetime import datetime
from typing import Any, Literal

from django.urls import reverse
from pydantic import BaseModel, Field

from games import models
from games.models.match import Matches, seat_name

PoolName = Literal["duel", "four", "sprint"]


class Seat(BaseModel):
    seat: int
    name: str | None = Field(description="Null for a player whose account has been deleted.")
    bot: bool
    program: bool
    place: int | None = Field(description="From 1. Null until the match has ended, or if it was cut short.")
    left: bool
    slaps_won: int
    false_slaps: int
    best_ms: int | None
    median_ms: int | None
    rating_before: int | None
    rating_after: int | None = Field(description="Null unless the match was rated and still counts.")


class Void(BaseModel):
    cause: str = Field(description="One of no_show, abandoned, lost, admin.")
    reason: str = Field(description="A moderator's words, if any.")


class Match(BaseModel):
    id: str
    url: str = Field(description="The path of its page.")
    kind: str = Field(description="ranked or private.")
    pool: str | None = Field(description="duel, four or sprint; null for a private match.")
    status: str = Field(description="open, finished or void.")
    void: Void | None
    setup: dict[str, Any] = Field(description="The house rules and the pace, as in a replay.")
    cards_laid: int
    created_at: datetime
    ended_at: datetime | None
    players: list[Seat] = Field(description="From first place to last.")


class MatchPage(BaseModel):
    matches: list[Match]
    next: str | None = Field(description="The `cursor` of the next, older page. Null on the last.")


_SEAT_FIELDS = ("seat", "place", "left", "slaps_won", "false_slaps", "best_ms", "median_ms", "rating_before")
_MATCH_FIELDS = ("id", "kind", "status", "setup", "cards_laid", "created_at", "ended_at")


def shown(matches: Matches) -> list[Match]:
    """It reads plain rows, since making models of a hundred matches and their players takes twice as long."""
    rows: list[Any] = list(matches.values(*_MATCH_FIELDS, "pool", "void_cause", "void_reason"))
    seats: dict[str, list[Any]] = {row["id"]: [] for row in rows}
    for seat in models.MatchPlayer.objects.filter(match__in=list(seats)).values(
        *_SEAT_FIELDS, "rating_after", "match", "bot", "is_program", "alias", "holder", "user__username"
    ):
        seats[seat["match"]].append(seat)
    path = reverse("match", args=["ID"])
    return [_match(row, seats[row["id"]], path.replace("ID", row["id"])) for row in rows]


def _match(row: dict[str, Any], seats: list[dict[str, Any]], url: str) -> Match:
    is_void = row["status"] == models.Match.Status.VOID
    for seat in seats:
        name = seat_name(seat["bot"], seat["user__username"], seat["alias"], seat["holder"])
        seat.update(name=name, bot=bool(seat["bot"]), program=seat["is_program"])
        if is_void:
            seat["rating_after"] = None
    void = Void(cause=row["void_cause"], reason=row["void_reason"]) if is_void else None
    return Match.model_validate(
        row | {"url": url, "pool": row["pool"] or None, "void": void, "players": seats}
    )
