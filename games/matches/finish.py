"""The one way out of a match, whether it was played out, voided, lost with the store or never begun."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from statistics import median
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from games.live import facade
from games.live.tables import NoTable
from games.matches import sources
from games.models import Match, MatchPlayer
from games.referee.commands import AddResults
from games.referee.events import Over, ReplayEvent
from games.referee.public import Ending, SeatResult, Story
from games.replays.storage import keep_replay
from games.stats.participation import absences
from games.stats.reactions import discount_reflexes, flag_so_far, keep_reflexes
from games.stats.slaps import JudgedSlap, judged_slaps
from games.stats.stories import stories

logger = logging.getLogger(__name__)

_events: msgspec.json.Decoder[ReplayEvent] = msgspec.json.Decoder(ReplayEvent)
_EVENTS_CHECKED = 2000  # some two hundred races


class Outcome(NamedTuple):
    ending: Ending
    at: datetime | None = None  # None is now
    left: Sequence[int] = ()
    cards_laid: int = 0
    events: Sequence[ReplayEvent] = ()  # a match without them has no replay


@transaction.atomic
def finish_match(match_id: str, outcome: Outcome) -> bool:
    """End an open match, or strike out a finished one if an admin voids it, and tell its source.

    Returns False, having done nothing, for a match that had already ended. So nothing counts twice.
    """
    match = Match.objects.select_for_update().filter(id=match_id).first()
    if match and match.status == Match.Status.OPEN:
        _end(match, outcome)
    elif match and match.status == Match.Status.FINISHED and outcome.ending.void == "admin":
        _strike(match, outcome.ending)
    else:
        return False
    logger.info("Match %s is recorded as %s", match.id, match.status)
    return True


def _end(match: Match, outcome: Outcome) -> None:
    ending, places = outcome.ending, outcome.ending.places
    match.cards_laid, match.ended_at = outcome.cards_laid, outcome.at or timezone.now()
    _save_status(match, ending)
    players = list(match.players.order_by("seat"))
    slaps = list(judged_slaps(outcome.events))
    for player in players:
        player.is_open = False
        player.place = places.index(player.seat) + 1 if places else None
        player.left = player.seat in outcome.left
        _count_slaps(player, [judged for judged in slaps if judged.slap.seat == player.seat])
    if outcome.events and places:
        for player, absence in zip(players, absences(outcome.events), strict=False):
            player.absence = "" if player.bot else absence
    source = sources.named(match.source)
    if source.on_finish:
        source.on_finish(match, players, ending)
    for player in players:
        player.save()
    sources.ended.send(Match, user_ids=[player.user_id for player in players if player.user_id])
    if outcome.events:
        keep_replay(match, players, outcome.events)
        if places:
            reflexes = keep_reflexes(match, players, outcome.events) if source.keeps_reflexes else []
            sources.played.send(Match, match=match, players=players, events=outcome.events, reflexes=reflexes)


def _strike(match: Match, ending: Ending) -> None:
    _save_status(match, ending)
    if on_strike := sources.named(match.source).on_strike:
        on_strike(match)
    discount_reflexes(match)
    sources.struck.send(Match, match=match)


def _save_status(match: Match, ending: Ending) -> None:
    match.status = Match.Status.FINISHED if ending.places else Match.Status.VOID
    match.void_cause, match.void_reason = ending.void or "", ending.reason
    match.save()


def _count_slaps(player: MatchPlayer, slaps: Sequence[JudgedSlap]) -> None:
    scores = [judged.slap.score for judged in slaps if judged.is_good]
    player.slaps = len(slaps)
    player.slaps_won = sum(judged.outcome == "won" for judged in slaps)
    player.false_slaps = sum(judged.outcome == "false" for judged in slaps)
    if scores:
        player.best_ms, player.median_ms = min(scores), round(median(scores))


def record_match(match_id: str) -> None:
    """Finish a match that is over at its table, and show the table the results.

    Safe to repeat, or to stop at any point: the store forgets the match only once all is done.
    """
    events = list(map(_events.decode, facade.match_log(match_id)))
    if not events or not isinstance(over := events[-1], Over):
        return
    ended_at = datetime.fromtimestamp(over.at / 1000, UTC)
    finish_match(match_id, Outcome(over.ending, ended_at, over.board.left, over.board.laid, events))
    players = list(MatchPlayer.objects.filter(match_id=match_id).select_related("match").order_by("seat"))
    if players:
        match = players[0].match
        told = stories(events, match.setup["rules"]["patterns"])
        with suppress(NoTable):
            unplayed = not MatchPlayer.really_played(players)
            results = (_result(*each, unplayed=unplayed) for each in zip(players, told, strict=False))
            facade.apply(match.table_code, AddResults(match_id, tuple(results)))
    facade.forget_match(match_id)


def check_running_match(match_id: str) -> None:
    """Look for cheating in what has been played so far, since a game can last for an hour."""
    match = Match.objects.filter(id=match_id, status=Match.Status.OPEN).first()
    if match and sources.named(match.source).keeps_reflexes:
        flag_so_far(match, list(map(_events.decode, facade.match_log(match_id, _EVENTS_CHECKED))))


def _result(player: MatchPlayer, story: Story, *, unplayed: bool) -> SeatResult:
    return SeatResult(
        slaps_won=player.slaps_won,
        false_slaps=player.false_slaps,
        best=player.best_ms,
        median=player.median_ms,
        rating_before=player.rating_before,
        rating_after=player.rating_after,
        story=story,
        unplayed=unplayed,
    )
