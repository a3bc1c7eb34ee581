"""Places in the ranked queue. Each function takes many at once, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, OuterRef, Subquery

from accounts.models import User
from games.bots import roster
from games.ladder import conduct
from games.ladder.frames import Queued, QueueRequest, TurnedAway
from games.ladder.results import QUEUE
from games.live import heartbeat
from games.live.notices import Matched
from games.matches import claims, start
from games.models import Conduct, Maintenance, Match, MatchPlayer, Pool, QueueEntry, Summons
from games.referee import timing
from games.referee.refusal import Refused

SEATS: dict[str, int] = {Pool.DUEL: 2, Pool.FOUR: 4, Pool.SPRINT: 2}
# An entry that has not been renewed for this long is dropped, since its web process has died.
PATIENCE = timedelta(milliseconds=timing.LEASE)
# A server that has just started has no heartbeat yet.
WAKING_TIME = timedelta(seconds=3)
MILLISECOND = timedelta(milliseconds=1)

# An answer of None means that another tab now holds the place.
Answer = Queued | TurnedAway | Matched | Refused | None


class Ticket(NamedTuple):
    """One tab's request for a game."""

    user_id: int
    socket: str
    wish: QueueRequest
    opened_at: datetime
    is_new: bool = True  # it has had no answer yet, and takes the place over from any other tab

    @property
    def is_own_act(self) -> bool:
        """Whether the player has just asked, rather than a tab that they left open."""
        return self.is_new and not self.wish.again


def hold(tickets: Sequence[Ticket], now: datetime) -> list[Answer]:
    """Take or renew each ticket's place, and answer it. This also finds a match whose notice was lost."""
    # Entries are read before claims, so whoever is seated in between is seen to have one or the other.
    entries = QueueEntry.objects.in_bulk({ticket.user_id for ticket in tickets}, field_name="user_id")
    holders = _holders(tickets, entries)
    answers = _turned_away(holders, entries, now)
    QueueEntry.objects.filter(user__in=answers).delete()
    places = _write_places([each for user, each in holders.items() if user not in answers], entries, now)
    answers |= _queued(places, now)
    return [answers[each.user_id] if holders.get(each.user_id) is each else None for each in tickets]


def leave(tabs: Sequence[tuple[Ticket, str | None]]) -> None:
    """Takes these tabs out of the queue. Each ticket comes with the table that it was sent to, if any."""
    users, sockets = [ticket.user_id for ticket, _ in tabs], [ticket.socket for ticket, _ in tabs]
    QueueEntry.objects.filter(user__in=users, socket__in=sockets).delete()
    if told := {(ticket.user_id, table) for ticket, table in tabs if table}:
        sent = Summons.objects.filter(user__in=users).values_list("pk", "user", "match__table_code")
        Summons.objects.filter(pk__in=[pk for pk, user, table in sent if (user, table) in told]).delete()


def _holders(tickets: Sequence[Ticket], entries: dict[int, QueueEntry]) -> dict[int, Ticket]:
    """The one ticket that speaks for each user."""
    holders = {}
    for ticket in sorted(tickets, key=lambda ticket: ticket.is_new):
        entry = entries.get(ticket.user_id)
        if ticket.is_new or entry is None or entry.socket == ticket.socket:
            holders[ticket.user_id] = ticket
    return holders


def _turned_away(holders: dict[int, Ticket], entries: Collection[int], now: datetime) -> dict[int, Answer]:
    """The answer for each user who gets no place."""
    banned = set(User.objects.banned().filter(pk__in=holders).values_list("pk", flat=True))
    seats = MatchPlayer.objects.filter(user__in=holders, is_open=True)
    sources = dict(seats.values_list("user", "match__source"))
    maintenance, is_alive = Maintenance.objects.first(), heartbeat.is_alive(now)
    answers: dict[int, Answer] = {}
    for user, ticket in holders.items():
        may_withdraw = ticket.is_own_act and not maintenance
        if user in banned:
            answers[user] = Refused("banned", "This account is banned.")
        elif user in sources and (table := claims.current_table(user, withdraw=may_withdraw)):
            # A tab that was left open must not take the seat at a table that was opened in another.
            is_wanted = ticket.is_own_act or sources[user] == QUEUE.name
            answers[user] = Matched(table) if is_wanted else TurnedAway("playing")
        elif maintenance:
            answers[user] = TurnedAway("maintenance", notice=maintenance.notice)
        elif not is_alive and now - ticket.opened_at >= WAKING_TIME:
            answers[user] = TurnedAway("down")
    arriving = [user for user, ticket in holders.items() if ticket.is_new or user not in entries]
    return _made_to_wait(arriving, now) | answers


def _made_to_wait(users: Collection[int], now: datetime) -> dict[int, Answer]:
    records = {record.user_id: record for record in Conduct.objects.filter(user__in=users)}
    owed = {user: records[user].games_owed if user in records else 0 for user in users}
    answers: dict[int, Answer] = dict.fromkeys(conduct.with_wait_coming(owed), TurnedAway("left_game"))
    for user, record in records.items():
        if record.wait_until and record.wait_until > now:
            wait = (record.wait_until - now) // MILLISECOND
            answers[user] = TurnedAway("conduct", wait=wait, games_owed=record.games_owed)
    return answers


def _write_places(
    tickets: Sequence[Ticket], entries: dict[int, QueueEntry], now: datetime
) -> list[QueueEntry]:
    kept = [entries[each.user_id] for each in tickets if not each.is_new and each.user_id in entries]
    QueueEntry.objects.filter(pk__in=[entry.pk for entry in kept]).update(seen_at=now)
    arriving = {each.user_id: each for each in tickets if each.is_new or each.user_id not in entries}
    rivals, made = _rivals(arriving), []
    # Every process writes rows in one order, so that two cannot deadlock.
    for user, ticket in sorted(arriving.items()):
        old = entries.get(user)
        made.append(
            QueueEntry(
                user_id=user,
                pool=ticket.wish.pool,
                people_only=ticket.wish.people_only and not ticket.wish.bot_now,
                bot_now=ticket.wish.bot_now,
                rivals=rivals[user],
                socket=ticket.socket,
                joined_at=old.joined_at if old and _carries_on(old, ticket, now) else now,
                seen_at=now,
            )
        )
    fields = ["pool", "people_only", "bot_now", "rivals", "socket", "joined_at", "seen_at"]
    QueueEntry.objects.bulk_create(made, update_conflicts=True, unique_fields=["user"], update_fields=fields)
    return kept + made


def _carries_on(entry: QueueEntry, ticket: Ticket, now: datetime) -> bool:
    return entry.pool == ticket.wish.pool and entry.seen_at >= now - PATIENCE


def _rivals(users: Collection[int]) -> dict[int, list[int]]:
    """For each user, those whom they met in both of their last two games."""
    played = MatchPlayer.objects.filter(user=OuterRef("pk"), match__source=QUEUE.name)
    latest = (
        played.exclude(match__status=Match.Status.VOID).order_by("-created_at", "-match_id").values("match")
    )
    rows = User.objects.filter(pk__in=users).values_list("pk", Subquery(latest[:1]), Subquery(latest[1:2]))
    last_two = {user: (last, before) for user, last, before in rows if before}
    people = defaultdict(list)
    seats = MatchPlayer.objects.filter(match__in={match for two in last_two.values() for match in two})
    for match, user in seats.filter(user__isnull=False).values_list("match", "user"):
        people[match].append(user)
    rivals = defaultdict(list)
    for user, (last, before) in last_two.items():
        games = Counter(people[last] + people[before])
        rivals[user] = [other for other, count in games.items() if other != user and count == 2]
    return rivals


def _queued(places: Sequence[QueueEntry], now: datetime) -> dict[int, Answer]:
    if not places:
        return {}
    fresh = QueueEntry.objects.filter(seen_at__gte=now - PATIENCE)
    waiting = Counter(dict(fresh.values_list("pool").annotate(Count("pk"))))
    bots, is_full = len(roster.on_duty()), start.is_full()
    playing = MatchPlayer.objects.filter(is_open=True).count()

    def queued(entry: QueueEntry) -> Queued:
        bots_will_come = not entry.people_only and bots >= max(1, SEATS[entry.pool] - waiting[entry.pool])
        return Queued(
            waited=(now - entry.joined_at) // MILLISECOND,
            bot_after=settings.BOT_AFTER_MS if bots_will_come else None,
            playing=playing,
            waiting=max(waiting[entry.pool], 1),
            full=is_full,
            pools={str(pool): waiting[pool] for pool in SEATS},
        )

    return {entry.user_id: queued(entry) for entry in places}
