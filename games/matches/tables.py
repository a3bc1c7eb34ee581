"""Makes live tables: one for a match that has been written, or a waiting room."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from accounts.models import User
from accounts.preferences import avatar_of
from games.live import facade
from games.matches import codes
from games.matches.sources import Source
from games.models import Match, MatchPlayer
from games.referee.commands import Begin, Tick
from games.referee.seating import add_seat
from games.referee.setup import Setup
from games.referee.table import FormerPlayer, Screen, Seat, Starting, Table
from games.rules.deal import Deal


class Keeper(NamedTuple):
    """The owner and the earlier players that a room's table (a `kept` one) starts with."""

    owner_id: int
    players: tuple[FormerPlayer, ...]


def begin(match: Match) -> Begin:
    return Begin(match.id, msgspec.convert(match.deal, Deal))


def open_for_matches(matches: Sequence[tuple[Match, Sequence[MatchPlayer]]]) -> None:
    """Each comes with its players in order of seat. Repeating this changes nothing."""
    facade.create_tables([(_table(match, players), begin(match)) for match, players in matches])


def _table(match: Match, players: Sequence[MatchPlayer]) -> Table:
    return Table(
        match.table_code,
        match.kind,
        msgspec.convert(match.setup, Setup),
        _seats(players),
        starting=Starting(match.id, at=0),  # the deal comes in the same commit, so this never times out
        source=match.source,
        chosen_policy=match.policy,
    )


def open_if_never_made(match: Match) -> bool:
    """Creates a match's table if the process that dealt it died first.

    Returns False if the table may have existed already, since a lost game must not be dealt again.
    """
    since = facade.store_created_at()
    if since is None or since > match.created_at or not facade.missing_matches([match.id]):
        return False
    open_for_matches([(match, list(match.players.select_related("user").order_by("seat")))])
    return True


def open_waiting_room(
    source: Source, setup: Setup, host: User, keeper: Keeper | None = None, *, keeps_seat: bool = True
) -> str:
    """Returns its code. Each game there is a match of this source."""
    table = Table(
        codes.new_codes(1)[0],
        source.kind,
        setup,
        [],
        str(host.pk),
        source=source.name,
        chosen_policy=source.policy,
    )
    if keeper:
        table.kept, table.owner, table.former = True, str(keeper.owner_id), keeper.players
    if keeps_seat:
        seat = add_seat(table, str(host.pk), host.username)
        seat.avatar, seat.absent_since, seat.is_program = avatar_of(host), facade.now(), host.is_program
    return facade.create_tables([(table, Tick())])[0].code


def open_screen(source: Source, setup: Setup, user: User, *, is_shared: bool) -> str:
    """A waiting room that this user's device hosts with no seat. Returns its code."""
    table = Table(
        codes.new_codes(1)[0],
        source.kind,
        setup,
        [],
        source=source.name,
        chosen_policy=source.policy,
        owner=str(user.pk),
        locked=is_shared,
        screen=Screen(str(user.pk), is_shared, missing_since=facade.now()),
        auto_flip=True,
    )
    return facade.create_tables([(table, Tick())])[0].code


def _seats(players: Sequence[MatchPlayer]) -> list[Seat]:
    seats: list[Seat] = []
    for each in players:
        player = f"bot-{each.bot}" if each.bot else str(each.user_id)
        if any(seat.player == player for seat in seats):
            player += f"-{each.seat}"
        seat = Seat(player, each.name, each.bot or None, each.rating_before)
        seat.avatar, seat.has_alias, seat.is_program = each.avatar, bool(each.alias), each.is_program
        seats.append(seat)
    return seats
