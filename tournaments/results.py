"""Tournaments as sources of matches: what each ending means for its game."""

from collections.abc import Sequence
from typing import Final

from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from games.ladder.ledger import void_ratings
from games.ladder.results import settle
from games.matches.sources import Source, register
from games.models import Match, MatchPlayer
from games.referee.public import Ending
from games.referee.setup import RANKED_POLICY
from tournaments import lifecycle
from tournaments.models import Game, Tournament

Outcome = Game.Outcome


def _count(match: Match, players: Sequence[MatchPlayer], ending: Ending) -> None:
    if ending.places and match.rated:
        settle(match, players, ending)
    still_open = Game.objects.filter(match=match, outcome=Outcome.OPEN)
    if (game := still_open.first()) is None:
        return
    seats = (game.one_id, game.two_id)
    outcome, winner = Outcome.VOID, None
    if ending.places:
        outcome, winner = Outcome.PLAYED, seats[ending.places[0]]
    # Nobody forfeits a game that a dying worker never called them to.
    elif ending.void == "no_show" and game.is_called:
        came = (entrant for seat, entrant in enumerate(seats) if seat not in ending.absent)
        outcome, winner = Outcome.FORFEIT, next(came, None)
    loser_left = any(player.left for player in players)
    still_open.update(outcome=outcome, winner_id=winner, loser_left=loser_left, ended_at=match.ended_at)


def _strike(match: Match) -> None:
    """In a knockout the game is played again, unless the bracket has moved on: then its result stands."""
    game = Game.objects.get(match=match)
    with lifecycle.changing(game.tournament_id) as tournament:
        theirs = Q(one__in=(game.one_id, game.two_id)) | Q(two__in=(game.one_id, game.two_id))
        is_over = tournament.status == Tournament.Status.FINISHED
        has_moved_on = is_over or tournament.games.filter(theirs, round__gt=game.round).exists()
        if tournament.is_arena or not has_moved_on:
            Game.objects.filter(pk=game.pk, outcome=Outcome.PLAYED).update(outcome=Outcome.VOID, winner=None)
        if is_over:
            lifecycle.keep_places(tournament, timezone.now())
    if match.rated:
        void_ratings(match)


def _source(name: str, *, rated: bool, listed: bool) -> Source:
    policy = replace(RANKED_POLICY, no_show="excused", rated=rated, listed=listed)
    return register(
        Source(name, "ranked" if rated else "private", policy, _count, _strike, calls_players=True)
    )


UNLISTED: Final = _source("tournament", rated=False, listed=False)
PUBLIC: Final = _source("public_tournament", rated=False, listed=True)
RATED: Final = _source("rated_tournament", rated=True, listed=True)  # whatever moves a rating is public
SOURCES: Final = {source.name for source in (UNLISTED, PUBLIC, RATED)}


def source_of(tournament: Tournament) -> Source:
    return RATED if tournament.rated else PUBLIC if tournament.is_public else UNLISTED
