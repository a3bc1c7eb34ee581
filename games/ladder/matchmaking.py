"""Seats the people whom pairing puts together."""

from collections.abc import Sequence
from datetime import datetime
from statistics import mean

from django.conf import settings
from django.db import IntegrityError, transaction

from accounts.models import User
from games.bots import levels, roster
from games.ladder import pairing
from games.ladder.queue import MILLISECOND, PATIENCE, SEATS
from games.ladder.ratings import Skill
from games.live import capacity, codes, dealing, metrics, notices, setups
from games.models import FrontPlace, Match, MatchPlayer, QueueEntry, Rating, Summons
from games.referee.table import Seat


def run_wave(now: datetime) -> None:
    """Any number may run at once, and any may stop at any point."""
    if not QueueEntry.objects.exists():
        return
    QueueEntry.objects.filter(seen_at__lt=now - PATIENCE).delete()
    Summons.objects.exclude(match__status=Match.Status.OPEN).delete()
    tables = [
        (pool, players)
        for pool, seats in SEATS.items()
        for players in pairing.pair(waiting(pool, now), seats, settings.BOT_AFTER_MS)
    ]
    # When there is room for only some, neither pool may take it all.
    for pool, players in sorted(tables, key=lambda table: pairing.precedence(table[1][0])):
        if capacity.why_closed():
            return
        if claimed := claim(pool, players, codes.new_code()):
            _announce(*claimed)
            for player in players:
                metrics.queue_wait(player.waited_ms / 1000)


def waiting(pool: str, now: datetime) -> list[pairing.Waiting]:
    claimed = MatchPlayer.objects.filter(is_open=True, user__isnull=False).values("user")
    entries = QueueEntry.objects.filter(pool=pool).exclude(user__in=claimed)
    entries = entries.exclude(user__in=User.objects.banned())
    ratings = Rating.objects.filter(pool=pool, user__queue_entry__isnull=False)
    shown = {user: Skill(mu).shown for user, mu in ratings.values_list("user", "mu")}
    return [
        pairing.Waiting(
            user,
            shown.get(user, Skill().shown),
            waited_ms=max(0, (now - joined_at) // MILLISECOND),
            people_only=people_only,
            at_front=front_until is not None and front_until > now,
            rivals=rivals,
        )
        for user, joined_at, people_only, front_until, rivals in entries.values_list(
            "user", "joined_at", "people_only", "user__front_place__until", "rivals"
        )
    ]


def claim(pool: str, players: Sequence[pairing.Waiting], code: str) -> tuple[Match, list[Seat]] | None:
    """Write the players' match, unless one has cancelled, changed their mind or been seated since."""
    ratings = {player.user_id: player.rating for player in players}
    empty = SEATS[pool] - len(players)
    bots = levels.nearest(mean(ratings.values()), roster.on_duty().values())[:empty] if empty else []
    wanted = QueueEntry.objects.filter(pool=pool, user__in=ratings).select_related("user")
    if bots:
        wanted = wanted.filter(people_only=False)
    try:
        with transaction.atomic():
            entries = list(wanted.select_for_update(skip_locked=True, of=["self"]))
            if len(entries) + len(bots) < SEATS[pool]:
                return None
            seats = [Seat(str(e.user_id), e.user.username, rating=ratings[e.user_id]) for e in entries]
            seats += [Seat(f"bot-{bot.key}", bot.name, bot.key, bot.rating) for bot in bots]
            match = dealing.write_match(code, "ranked", setups.ranked_setup(), seats, pool=pool)
            Summons.objects.bulk_create(Summons(user_id=user_id, match=match) for user_id in ratings)
            QueueEntry.objects.filter(user__in=ratings).delete()
            FrontPlace.objects.filter(user__in=ratings).delete()
    except IntegrityError:
        return None
    return match, seats


def _announce(match: Match, seats: Sequence[Seat]) -> None:
    """If this never runs, each player's socket finds the match and makes its table within a few seconds."""
    dealing.open_table(match, seats)
    for seat in seats:
        if not seat.bot:
            notices.send(int(seat.player), notices.Matched(match.table_code))
