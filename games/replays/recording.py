"""Moves a finished match from the store into the database."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from statistics import median

import msgspec
from django.db import transaction

from games.ladder.settling import settle
from games.live import runtime
from games.live.hall import Hall
from games.live.tables import NoTable
from games.models import Match, MatchPlayer
from games.referee.commands import Record
from games.referee.events import Over, ReplayEvent
from games.referee.public import SeatResult
from games.replays.keeping import keep_replay
from games.replays.reflexes import keep_reflexes
from games.replays.slaps import JudgedSlap, judged_slaps

logger = logging.getLogger(__name__)

_events: msgspec.json.Decoder[ReplayEvent] = msgspec.json.Decoder(ReplayEvent)


def try_to_record(match_id: str) -> None:
    try:
        record_match(match_id)
    except Exception:
        logger.exception("Match %s could not be recorded yet", match_id)


def record_match(match_id: str) -> None:
    """Safe to repeat, or to stop at any point: the store forgets the match only once all is done."""
    events = list(map(_events.decode, runtime.run(lambda hall: hall.store.log(match_id))))
    if not events or not isinstance(over := events[-1], Over):
        return
    with transaction.atomic():
        match = Match.objects.select_for_update().filter(id=match_id).first()
        players = list(MatchPlayer.objects.filter(match_id=match_id).order_by("seat"))
        if match and match.status == Match.Status.OPEN:
            _write_result(match, players, events, over)

    async def let_go(hall: Hall) -> None:
        if match:
            with suppress(NoTable):
                await hall.tables.apply(match.table_code, Record(match_id, tuple(map(seat_result, players))))
        await hall.store.forget(match_id)

    runtime.run(let_go)


def seat_result(player: MatchPlayer) -> SeatResult:
    return SeatResult(
        slaps_won=player.slaps_won,
        false_slaps=player.false_slaps,
        best=player.best_ms,
        median=player.median_ms,
        rating_before=player.rating_before,
        rating_after=player.rating_after,
    )


def _write_result(match: Match, players: list[MatchPlayer], events: list[ReplayEvent], over: Over) -> None:
    places = over.ending.places
    match.status = Match.Status.FINISHED if places else Match.Status.VOID
    match.void_cause = over.ending.void or ""
    match.void_reason = over.ending.reason
    match.cards_laid = over.board.laid
    match.ended_at = datetime.fromtimestamp(over.at / 1000, UTC)
    match.save()
    slaps = list(judged_slaps(events))
    for player in players:
        player.is_open = False
        player.place = places.index(player.seat) + 1 if places else None
        player.left = player.seat in over.board.left
        _count_slaps(player, [judged for judged in slaps if judged.slap.seat == player.seat])
    if match.kind == Match.Kind.RANKED:
        settle(match, players, over.ending)
    for player in players:
        player.save()
    keep_replay(match, players, events)
    if places:
        keep_reflexes(match, players, events)
    logger.info("Match %s is recorded as %s", match.id, match.status)


def _count_slaps(player: MatchPlayer, slaps: Sequence[JudgedSlap]) -> None:
    scores = [judged.slap.score for judged in slaps if judged.is_good]
    player.slaps_won = sum(judged.outcome == "won" for judged in slaps)
    player.false_slaps = sum(judged.outcome == "false" for judged in slaps)
    if scores:
        player.best_ms, player.median_ms = min(scores), round(median(scores))
