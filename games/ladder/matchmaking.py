"""Seats the people whom pairing puts together."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from statistics import mean

from django.conf import settings
from django.db import IntegrityError, transaction

from games.bots import levels
from games.ladder import pairing
from games.ladder.queue import PATIENCE
from games.ladder.ratings import Skill
from games.live import codes, dealing, notices, setups
from games.models import Match, MatchPlayer, Pool, QueueEntry, Rating
from games.referee.table import Seat

SEATS = {Pool.DUEL: 2}


def run_wave(now: datetime) -> None:
    if not QueueEntry.objects.exists():
        return
    QueueEntry.objects.filter(seen_at__lt=now - PATIENCE).delete()
    for pool, seats in SEATS.items():
        for players in pairing.pair(_waiting(pool, now), seats, settings.BOT_AFTER_MS):
            _seat(pool, players)


def _waiting(pool: Pool, now: datetime) -> list[pairing.Waiting]:
    claimed = MatchPlayer.objects.filter(is_open=True, user__isnull=False).values("user")
    entries = QueueEntry.objects.filter(pool=pool).exclude(user__in=claimed)
    ratings = Rating.objects.filter(pool=pool, user__queue_entry__isnull=False)
    skills = {user: Skill(mu, sigma) for user, mu, sigma in ratings.values_list("user", "mu", "sigma")}
    return [
        pairing.Waiting(user, skills.get(user, Skill()).shown, (now - joined_at) // timedelta(milliseconds=1))
        for user, joined_at in entries.values_list("user", "joined_at")
    ]


def _seat(pool: Pool, players: Sequence[pairing.Waiting]) -> None:
    """Claim the players and write their match, or do nothing if one has cancelled or been seated since."""
    ratings = {player.user_id: player.rating for player in players}
    code = codes.new_code()
    try:
        with transaction.atomic():
            locked = QueueEntry.objects.select_for_update(skip_locked=True, of=["self"])
            entries = list(locked.filter(pool=pool, user__in=ratings).select_related("user"))
            if len(entries) < len(players):
                return
            seats = [Seat(str(e.user_id), e.user.username, rating=ratings[e.user_id]) for e in entries]
            bots = levels.nearest(mean(ratings.values()))[: SEATS[pool] - len(seats)]
            seats += [Seat(f"bot-{bot.key}", bot.name, bot.key, bot.rating) for bot in bots]
            match = dealing.write_match(code, "ranked", setups.ranked_setup(), seats, pool=pool)
            QueueEntry.objects.filter(user__in=ratings).delete()
            transaction.on_commit(partial(_announce, match, seats))
    except IntegrityError:
        return


def _announce(match: Match, seats: Sequence[Seat]) -> None:
    dealing.open_table(match, seats)
    for seat in seats:
        if not seat.bot:
            notices.send(int(seat.player), notices.Matched(match.table_code))
