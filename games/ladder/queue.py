"""A player's place in the ranked queue."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from accounts.models import User
from games.bots import roster
from games.ladder import conduct
from games.ladder.frames import Queued, TurnedAway, Wish
from games.live import capacity, claims, pulse
from games.live.notices import Matched
from games.models import Conduct, Maintenance, Match, MatchPlayer, Pool, QueueEntry, Summons
from games.referee import timing
from games.referee.refusal import Refused

SEATS: dict[str, int] = {Pool.DUEL: 2, Pool.FOUR: 4}
# An entry whose tab has been silent for this long is dropped.
PATIENCE = timedelta(milliseconds=timing.LEASE)
# A server that has just started has no pulse yet.
WAKING_TIME = timedelta(seconds=3)
MILLISECOND = timedelta(milliseconds=1)

Answer = Queued | TurnedAway | Matched


class Ticket(NamedTuple):
    """One tab's request for a game."""

    user_id: int
    socket: str
    wish: Wish
    opened_at: datetime


def join(ticket: Ticket, now: datetime) -> Answer:
    """Queue, or take the user's place over from another tab. Someone with a game is sent to it instead.

    Raises Refused if the user is banned.
    """
    _refuse_if_banned(ticket.user_id)
    if table := claims.current_table(ticket.user_id, withdraw=True):
        return Matched(table)
    if refusal := _closed_to_all(ticket, now) or _closed_to(ticket.user_id, now):
        return refusal
    held = {
        "pool": ticket.wish.pool,
        "people_only": ticket.wish.people_only,
        "rivals": _rivals(ticket.user_id),
        "socket": ticket.socket,
        "seen_at": now,
    }
    with transaction.atomic():
        mine = QueueEntry.objects.filter(user_id=ticket.user_id)
        mine.exclude(pool=ticket.wish.pool, seen_at__gte=now - PATIENCE).delete()
        entry, _ = QueueEntry.objects.update_or_create(
            user_id=ticket.user_id, defaults=held, create_defaults=held | {"joined_at": now}
        )
    return _queued(entry, now)


def stay(ticket: Ticket, now: datetime) -> Answer | None:
    """Keep the place, or return None if another tab has it. This also finds a match whose notice was lost."""
    QueueEntry.objects.filter(user_id=ticket.user_id, socket=ticket.socket).update(seen_at=now)
    entry = QueueEntry.objects.filter(user_id=ticket.user_id).first()
    if entry is None:
        return join(ticket, now)
    if entry.socket != ticket.socket:
        return None
    _refuse_if_banned(ticket.user_id)
    if table := claims.current_table(ticket.user_id):
        return Matched(table)
    if refusal := _closed_to_all(ticket, now):
        leave(ticket)
        return refusal
    return _queued(entry, now)


def leave(ticket: Ticket, sent_to: str | None = None) -> None:
    """`sent_to` is the table that this tab was told of, if any."""
    QueueEntry.objects.filter(user_id=ticket.user_id, socket=ticket.socket).delete()
    if sent_to:
        Summons.objects.filter(user_id=ticket.user_id, match__table_code=sent_to).delete()


def _refuse_if_banned(user_id: int) -> None:
    if User.objects.banned().filter(pk=user_id).exists():
        raise Refused("banned", "This account is banned.")


def _closed_to_all(ticket: Ticket, now: datetime) -> TurnedAway | None:
    if maintenance := Maintenance.objects.first():
        return TurnedAway("maintenance", notice=maintenance.notice)
    if now - ticket.opened_at >= WAKING_TIME and not pulse.is_alive(now):
        return TurnedAway("down")
    return None


def _closed_to(user_id: int, now: datetime) -> TurnedAway | None:
    record = Conduct.objects.filter(user_id=user_id).first() or Conduct()
    if record.wait_until and record.wait_until > now:
        return TurnedAway(
            "conduct", wait=(record.wait_until - now) // MILLISECOND, games_owed=record.games_owed
        )
    if conduct.has_wait_coming(user_id, record.games_owed):
        return TurnedAway("left_game")
    return None


def _rivals(user_id: int) -> list[int]:
    played = MatchPlayer.objects.filter(user_id=user_id, match__kind=Match.Kind.RANKED)
    latest = played.exclude(match__status=Match.Status.VOID).order_by("-created_at", "-match_id")
    met = MatchPlayer.objects.filter(match__in=list(latest.values_list("match", flat=True)[:2]))
    games = Counter(met.exclude(user_id=user_id).values_list("user", flat=True))
    return [other for other, count in games.items() if other is not None and count == 2]


def _queued(entry: QueueEntry, now: datetime) -> Queued:
    waiting = QueueEntry.objects.filter(pool=entry.pool, seen_at__gte=now - PATIENCE).count()
    bots_will_come = not entry.people_only and len(roster.on_duty()) >= max(1, SEATS[entry.pool] - waiting)
    return Queued(
        waited=(now - entry.joined_at) // MILLISECOND,
        bot_after=settings.BOT_AFTER_MS if bots_will_come else None,
        playing=MatchPlayer.objects.filter(is_open=True).count(),
        waiting=waiting,
        full=capacity.is_full(),
    )
