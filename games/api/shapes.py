"""A match as the API shows it: what its page shows, and no more."""

from datetime import datetime
from typing import Any, Literal

from django.urls import reverse
from pydantic import BaseModel, Field

from games import models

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


def shown(match: models.Match) -> Match:
    """`match` comes from `with_players`."""
    is_void = match.status == models.Match.Status.VOID
    seats = [
        Seat(
            seat=player.seat,
            name=player.name if player.bot or player.user or player.holder_id else None,
            bot=bool(player.bot),
            program=player.is_program,
            place=player.place,
            left=player.left,
            slaps_won=player.slaps_won,
            false_slaps=player.false_slaps,
            best_ms=player.best_ms,
            median_ms=player.median_ms,
            rating_before=player.rating_before,
            rating_after=None if is_void else player.rating_after,
        )
        for player in match.seated
    ]
    return Match(
        id=match.id,
        url=reverse("match", args=[match.id]),
        kind=match.kind,
        pool=match.pool or None,
        status=match.status,
        void=Void(cause=match.void_cause, reason=match.void_reason) if is_void else None,
        setup=match.setup,
        cards_laid=match.cards_laid,
        created_at=match.created_at,
        ended_at=match.ended_at,
        players=seats,
    )
