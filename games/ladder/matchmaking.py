"""Seats the people whom pairing puts together, in waves."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from statistics import mean

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts.models import Block, User
from games.bots import levels, roster
from games.ladder import pairing
from games.ladder.queue import MILLISECOND, PATIENCE, SEATS
from games.ladder.ratings import Skill
from games.ladder.results import QUEUE
from games.live import facade, heartbeat, metrics
from games.live.notices import Matched
from games.matches import sources
from games.matches.start import Draft, Lineup, Player, start_matches
from games.models import FrontPlace, Match, MatchPlayer, QueueEntry, Rating, Summons

# A wave seats at most this many, so that what it read of the queue is still true when it acts.
TABLES_IN_A_WAVE = 40
_RUNNING, _WANTED = "wave:running", "wave:wanted"
_LEASE = 5  # seconds until another worker takes over from one that died in a wave


def run_waves() -> None:
    """Ask for a wave. If a worker is in one, that worker runs one more for all who have asked meanwhile."""
    cache.set(_WANTED, True, _LEASE)
    if not cache.add(_RUNNING, True, _LEASE):
        return
    try:
        has_more = False
        while cache.delete(_WANTED) or has_more:
            has_more = run_wave(timezone.now())
            cache.touch(_RUNNING, _LEASE)
            if has_more:
                heartbeat.beat(timezone.now())
    finally:
        cache.delete(_RUNNING)


def run_wave(now: datetime) -> bool:
    """Returns whether there are more to seat. Any number may run at once, and any may stop at any point."""
    if not QueueEntry.objects.exists():
        return False
    QueueEntry.objects.filter(seen_at__lt=now - PATIENCE).delete()
    Summons.objects.exclude(match__status=Match.Status.OPEN).delete()
    tables = [(pool, players) for pool in SEATS for players in _tables(pool, now)]
    # When there is room for only some, no pool may take it all.
    tables.sort(key=lambda table: pairing.precedence(table[1][0]))
    return bool(tables) and seat(tables[:TABLES_IN_A_WAVE]) > 0 and len(tables) > TABLES_IN_A_WAVE


def _tables(pool: str, now: datetime) -> list[list[pairing.Waiting]]:
    everyone, seats = waiting(pool, now), SEATS[pool]
    hasty = set(QueueEntry.objects.filter(pool=pool, bot_now=True).values_list("user", flat=True))
    if hasty and len(roster.on_duty()) < seats - 1:
        hasty = set()  # they wait like anyone else
    patient = [each for each in everyone if each.user_id not in hasty]
    alone = [[each] for each in everyone if each.user_id in hasty]
    return [*pairing.pair(patient, seats, settings.BOT_AFTER_MS), *alone]


def waiting(pool: str, now: datetime) -> list[pairing.Waiting]:
    claimed = MatchPlayer.objects.filter(is_open=True, user__isnull=False).values("user")
    entries = QueueEntry.objects.filter(pool=pool).exclude(user__in=claimed)
    entries = entries.exclude(user__in=User.objects.banned())
    ratings = Rating.objects.filter(pool=pool, user__queue_entry__isnull=False)
    shown = {user: Skill(mu).shown for user, mu in ratings.values_list("user", "mu")}
    blocks = Block.objects.filter(user__queue_entry__pool=pool, blocked__queue_entry__pool=pool)
    blocked = defaultdict(list)
    for user, other in blocks.values_list("user", "blocked"):
        blocked[user].append(other)
    return [
        pairing.Waiting(
            user,
            shown.get(user, Skill().shown),
            waited_ms=max(0, (now - joined_at) // MILLISECOND),
            people_only=people_only,
            at_front=front_until is not None and front_until > now,
            rivals=rivals + blocked[user],
        )
        for user, joined_at, people_only, front_until, rivals in entries.values_list(
            "user", "joined_at", "people_only", "user__front_place__until", "rivals"
        )
    ]


def seat(tables: Sequence[tuple[str, Sequence[pairing.Waiting]]]) -> int:
    """Takes pools with the people paired in them, and returns how many were dealt.

    A table is passed over if one of its people has cancelled, changed their mind or been seated since.
    """
    on_duty, lineups = roster.on_duty().values(), []
    for pool, paired in tables:
        bots = levels.nearest(mean(each.rating for each in paired), on_duty, pool)
        players = [Player(each.user_id, rating=each.rating) for each in paired]
        players += [Player.from_level(bot, pool) for bot in bots[: SEATS[pool] - len(paired)]]
        if len(players) == SEATS[pool]:
            lineups.append(Lineup(players, sources.ranked_setup(pool), pool))
    results = start_matches(QUEUE, lineups, _take_from_queue)
    news = {
        player.user_id: Matched(match.table_code)
        for lineup, match in zip(lineups, results, strict=True)
        for player in lineup.players
        if player.user_id and isinstance(match, Match)
    }
    # If this never runs, each player's socket finds the match within a few seconds.
    facade.notify(news)
    for each in chain.from_iterable(paired for _, paired in tables):
        if each.user_id in news:
            metrics.queue_wait(each.waited_ms / 1000)
    return sum(isinstance(each, Match) for each in results)


def _take_from_queue(drafts: Sequence[Draft]) -> list[Draft]:
    asked = QueueEntry.objects.filter(user__in=[seat.user_id for _, seats in drafts for seat in seats])
    locked = asked.select_for_update(skip_locked=True).values_list("user", "pool", "people_only")
    wishes: dict[int | None, object] = {user: (pool, people_only) for user, pool, people_only in locked}

    def is_wanted(draft: Draft) -> bool:
        has_bots = any(seat.bot for seat in draft.seats)
        suits: list[object] = [(draft.match.pool, False), (draft.match.pool, not has_bots)]
        return all(seat.bot or wishes.get(seat.user_id) in suits for seat in draft.seats)

    wanted = list(filter(is_wanted, drafts))
    called = {seat.user_id: match.id for match, seats in wanted for seat in seats if seat.user_id}
    Summons.objects.bulk_create(Summons(user_id=user, match_id=match) for user, match in called.items())
    QueueEntry.objects.filter(user__in=called).delete()
    FrontPlace.objects.filter(user__in=called).delete()
    return wanted
