"""The one way into a match: the checks, then its row, which claims its players, then its live table."""

import logging
import random
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from msgspec.structs import asdict, replace

from accounts.models import User
from games.bots.levels import Level
from games.live import facade
from games.live.tables import NoTable
from games.matches import claims, codes, quota, sources, tables
from games.matches.finish import Outcome, finish_match
from games.matches.sources import Source
from games.models import Maintenance, Match, MatchPlayer, new_match_id
from games.referee.public import Ending
from games.referee.refusal import Refused
from games.referee.setup import Setup
from games.referee.table import Table
from games.rules.deal import deal

logger = logging.getLogger(__name__)

Cause = Literal["maintenance", "full", "banned", "busy", "unavailable"]


class CannotStart(Exception):
    """Nobody has been claimed. `seat` is whoever is banned (or deleted), or busy in another match."""

    def __init__(self, cause: Cause, seat: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.seat = cause, seat


class Player(NamedTuple):
    """A user, a house bot, or a name on the device of the user `holder_id`."""

    user_id: int | None = None
    bot: str = ""
    rating: int | None = None
    alias: str = ""
    holder_id: int | None = None
    look: str = ""
    colour: int | None = None

    @classmethod
    def from_level(cls, level: Level, pool: str = "") -> "Player":
        return cls(bot=level.key, rating=level.rating_in(pool))


class Lineup(NamedTuple):
    """Who is to play one match, and how."""

    players: Sequence[Player]
    setup: Setup
    pool: str = ""
    first: int | None = None  # the seat that flips first
    at: Table | None = None  # a table that is waiting for its deal; otherwise the match gets a new one


class Draft(NamedTuple):
    """A match's rows, not yet written."""

    match: Match
    seats: Sequence[MatchPlayer]


# For a source's own rows. It runs first in the transaction that claims the players, and returns the drafts
# that may go ahead.
Reserve = Callable[[Sequence[Draft]], Sequence[Draft]]


def _room() -> int:
    """How many more matches may start. The limit keeps the running ones quick."""
    return int(settings.MAX_GAMES - Match.objects.filter(status=Match.Status.OPEN).count())


def is_full() -> bool:
    return _room() <= 0


def why_closed() -> Literal["maintenance", "full"] | None:
    if Maintenance.objects.exists():
        return "maintenance"
    return "full" if is_full() else None


def start_match(
    source: Source,
    setup: Setup,
    players: Sequence[Player],
    *,
    pool: str = "",
    first: int | None = None,
    at: Table | None = None,
) -> Match:
    """Deal a match, or raise CannotStart. It takes nobody out of another game."""
    (result,) = start_matches(source, [Lineup(players, setup, pool, first, at)])
    if isinstance(result, CannotStart):
        raise result
    return result


def start_matches(
    source: Source, lineups: Sequence[Lineup], reserve: Reserve | None = None
) -> list[Match | CannotStart]:
    """`start_match` for many lineups, with nobody in two. It takes about as many queries as one does."""
    if Maintenance.objects.exists():
        return [CannotStart("maintenance") for _ in lineups]
    ids = [
        player.user_id or player.holder_id
        for lineup in lineups
        for player in lineup.players
        if not player.bot
    ]
    users = User.objects.filter(is_active=True).in_bulk(ids)
    claimed = set(MatchPlayer.objects.filter(user__in=users, is_open=True).values_list("user", flat=True))
    room, new_codes = _room(), codes.new_codes(sum(not lineup.at for lineup in lineups))
    results: list[Match | CannotStart] = []
    drafts: list[Draft] = []
    people = [
        [each.user_id for each in lineup.players if each.user_id] if source.policy.rated else []
        for lineup in lineups
    ]
    for lineup, is_casual in zip(lineups, quota.used_up(people), strict=True):
        if refusal := CannotStart("full") if len(drafts) >= room else _unfree(lineup, users, claimed):
            results.append(refusal)
        else:
            code = lineup.at.code if lineup.at else new_codes.pop()
            drafts.append(_draft(source, lineup, code, users))
            drafts[-1].match.rated &= not is_casual
            results.append(drafts[-1].match)
    written = _write(drafts, reserve) if drafts else []
    waiting = {lineup.at.code for lineup in lineups if lineup.at}
    tables.open_for_matches([each for each in written if each.match.table_code not in waiting])
    for match, _ in written:
        if match.table_code in waiting:
            begin_at_waiting_table(match)
    if users_dealt := [seat.user_id for _, seats in written for seat in seats if seat.user_id]:
        sources.dealt.send_robust(Match, user_ids=users_dealt)
    dealt = {match.id for match, _ in written}
    return [
        each if isinstance(each, CannotStart) or each.id in dealt else CannotStart("unavailable")
        for each in results
    ]


def _unfree(lineup: Lineup, users: Mapping[Any, User], claimed: Container[int]) -> CannotStart | None:
    for seat, player in enumerate(lineup.players):
        if player.bot:
            continue
        user = users.get(player.user_id or player.holder_id)
        if user is None or user.is_banned:
            return CannotStart("banned", seat)
        if player.user_id in claimed and claims.current_table(user.pk):
            return CannotStart("busy", seat)
    return None


def _draft(source: Source, lineup: Lineup, code: str, users: Mapping[Any, User]) -> Draft:
    dealt = deal(lineup.setup.rules, len(lineup.players), random.SystemRandom(), settings.HAND_SIZE)
    match = Match(
        id=lineup.at.starting.match if lineup.at and lineup.at.starting else new_match_id(),
        table_code=code,
        source=source.name,
        kind=source.kind,
        pool=lineup.pool,
        setup=msgspec.to_builtins(lineup.setup),
        deal=msgspec.to_builtins(dealt if lineup.first is None else replace(dealt, first=lineup.first)),
        **asdict(source.policy),
    )
    seats = [
        MatchPlayer(
            match=match,
            seat=number,
            user=users.get(player.user_id),
            bot=player.bot,
            alias=player.alias,
            is_program=player.user_id in users and users[player.user_id].is_program,
            holder_id=player.holder_id,
            look=player.look,
            colour=player.colour,
            is_open=player.user_id is not None,
            rating_before=player.rating,
        )
        for number, player in enumerate(lineup.players)
    ]
    return Draft(match, seats)


def _write(drafts: Sequence[Draft], reserve: Reserve | None) -> Sequence[Draft]:
    try:
        with transaction.atomic():
            drafts = reserve(drafts) if reserve else drafts
            Match.objects.bulk_create(match for match, _ in drafts)
            # Everyone claims players in one order, so that two deals cannot deadlock.
            every_seat = (seat for _, seats in drafts for seat in seats)
            MatchPlayer.objects.bulk_create(sorted(every_seat, key=lambda seat: seat.user_id or 0))
    except IntegrityError:  # someone has been claimed or deleted since the checks
        return []
    for match, _ in drafts:
        logger.info("Match %s is dealt", match.id)
    return drafts


def begin_at_waiting_table(match: Match) -> None:
    """Safe to repeat. If the table has stopped waiting, the match ends without anybody having seen it."""
    try:
        facade.apply(match.table_code, tables.begin(match))
    except (Refused, NoTable):
        if facade.missing_matches([match.id]):
            finish_match(match.id, Outcome(Ending(void="abandoned")))
