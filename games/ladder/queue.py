"""A player's place in the ranked queue."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.live import claims
from games.models import Pool, QueueEntry
from games.referee import timing

# An entry whose tab has been silent for this long is dropped.
PATIENCE = timedelta(milliseconds=timing.LEASE)


class Standing(NamedTuple):
    """With neither field set, another tab holds the place."""

    table: str | None = None
    joined_at: datetime | None = None


def join(user_id: int, socket: str, now: datetime) -> Standing:
    """Queue, or take the user's place over from another tab. Someone with a game is sent to it instead."""
    if table := claims.current_table(user_id, withdraw=True):
        return Standing(table=table)
    held = {"pool": Pool.DUEL, "socket": socket, "seen_at": now}
    entry, _ = QueueEntry.objects.update_or_create(
        user_id=user_id, defaults=held, create_defaults=held | {"joined_at": now}
    )
    return Standing(joined_at=entry.joined_at)


def stay(user_id: int, socket: str, now: datetime) -> Standing:
    """Keep the place. This also finds a match whose announcement was lost."""
    QueueEntry.objects.filter(user_id=user_id, socket=socket).update(seen_at=now)
    entry = QueueEntry.objects.filter(user_id=user_id).first()
    if entry is None:
        return join(user_id, socket, now)
    if entry.socket != socket:
        return Standing()
    return Standing(claims.current_table(user_id), entry.joined_at)


def leave(user_id: int, socket: str) -> None:
    QueueEntry.objects.filter(user_id=user_id, socket=socket).delete()
