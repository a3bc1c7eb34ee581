"""A room: a lasting link that leads to one live table after another. A refusal is a ValidationError."""

from contextlib import suppress
from typing import Any, Final, NamedTuple

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Count, Max, Q
from django.dispatch import receiver
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Block, Friendship, User
from games import caching
from games.live import facade
from games.live.tables import NoTable
from games.matches import sources
from games.matches.sources import Source
from games.matches.tables import Keeper, open_waiting_room
from games.models import Match, MatchPlayer
from games.models.match import Matches
from games.moderation.locks import lock_user
from games.outages import OUTAGES
from games.referee import commands
from games.referee.length import by_length
from games.referee.seating import FORMER_PLAYERS
from games.referee.setup import PRIVATE_POLICY, Setup
from games.referee.table import FormerPlayer, Table
from social.models import SLUG_LENGTH, Room, RoomLink, RoomTable

MOST_ROOMS: Final = 5  # for one owner
MANY_GAMES: Final = 200
_SECRET_LENGTH: Final = 14  # 70 bits
_SECRET_LETTERS: Final = "abcdefghijkmnpqrstuvwxyz23456789"


class Score(NamedTuple):
    user_id: int
    wins: int
    games: int


def admits(room: Room, user_id: int | None) -> bool:
    if room.is_closed or room.owner.is_banned:
        return False
    if user_id == room.owner_id:
        return True
    if room.is_for_friends:
        return Friendship.objects.filter(user=room.owner_id, friend=user_id or 0).exists()
    return not Block.objects.filter(user=room.owner_id, blocked=user_id or 0).exists()


def at_table(code: str) -> Room | None:
    return Room.objects.filter(tables=code).select_related("owner").first()


def _admits_to_table(code: str, user_id: int | None) -> bool:
    room = at_table(code)
    return room is not None and admits(room, user_id)


ROOM: Final = sources.register(Source("room", "private", PRIVATE_POLICY, admits=_admits_to_table))


@transaction.atomic
def create(owner: User, name: str, *, is_unlisted: bool) -> Room:
    """Asking again for a room that the owner has gives that room."""
    lock_user(owner)
    if owner.is_guest or owner.is_banned:
        raise ValidationError(_("Only a member can keep a room."))
    if same := owner.rooms.filter(name=names.tidy(name), is_unlisted=is_unlisted).first():
        return same
    if owner.rooms.count() >= MOST_ROOMS:
        raise ValidationError(_("You can keep up to %(most)s rooms.") % {"most": MOST_ROOMS})
    setup = msgspec.to_builtins(by_length(sources.setup())["sprint"])
    room = Room.objects.create(owner=owner, is_unlisted=is_unlisted, setup=setup)
    give_name(room, name)
    return room


def give_name(room: Room, name: str) -> None:
    """Its earlier links still lead to it. Call it in a transaction."""
    names.validate_spelling(name)
    names.check_words(name)
    if names.poses(name, settings.RESERVED_NAMES):
        raise ValidationError(_("That name could be mistaken for a bot or for staff."))
    slug = slugify(names.key(name), allow_unicode=True)[: SLUG_LENGTH - _SECRET_LENGTH - 1] or "room"
    if room.is_unlisted:
        slug += "-" + get_random_string(_SECRET_LENGTH, _SECRET_LETTERS)
    if not room.links.filter(slug=slug).exists():
        try:
            with transaction.atomic():
                RoomLink.objects.create(slug=slug, room=room)
        except IntegrityError:
            raise ValidationError(_("There is already a room with that name.")) from None
    room.name, room.slug = names.tidy(name), slug
    room.save(update_fields=["name", "slug"])


def games(room: Room) -> Matches:
    played = Match.objects.filter(source=ROOM.name, status=Match.Status.FINISHED)
    return played.filter(table_code__in=room.tables.values("code"))


def scores(room: Room, most: int = FORMER_PLAYERS) -> list[Score]:
    """Counted from the games themselves, so a void or a deletion needs no bookkeeping."""
    counted = games(room).filter(created_at__gte=room.score_since)
    seats = MatchPlayer.objects.filter(match__in=counted, user__isnull=False).values("user")
    rows = seats.annotate(wins=Count("pk", filter=Q(place=1)), games=Count("pk"), last=Max("created_at"))
    best_first = rows.order_by("-wins", "games", "-last").values_list("user", "wins", "games")
    return [Score(*row) for row in best_first[:most]]


def recent_scores(room: Room) -> list[Score]:
    """For the room's page. Where many games count, the latest may not be counted yet."""
    return caching.recent(
        f"room:{room.pk}:{room.score_since.timestamp()}",
        lambda: scores(room),
        lambda found: len(found) == FORMER_PLAYERS or sum(score.wins for score in found) > MANY_GAMES,
    )


def setup_of(room: Room) -> Setup:
    """With the timings that the site has today."""
    kept = msgspec.convert(room.setup, Setup)
    return sources.setup(kept.rules, kept.pace, kept.turn_ms)


def live_table(room: Room) -> Table | None:
    """The room's live table, if it has one. An unplayed table's code can be reused, so it is checked."""
    table = facade.load_table(room.table_code) if room.table_code else None
    return table if table and table.kept and room.tables.filter(code=table.code).exists() else None


def table_to_join(room: Room) -> Table | None:
    """A table that everyone has left after a game is closed, so that the next to come get a waiting room."""
    table = live_table(room)
    if table and table.match and not (table.running or any(seat.socket for seat in table.seats)):
        with suppress(NoTable):
            facade.apply(table.code, commands.CloseTable())
        return None
    return table


def open_table(room: Room, user: User) -> str:
    """Of two who come to an empty room at once, both get the table of the first."""
    wins = {str(score.user_id): score.wins for score in scores(room)}
    # The owner comes first, and so can sit even if a stand-in locks the table.
    players = list(dict.fromkeys([str(room.owner_id), str(user.pk), *room.handicaps, *wins]))[:FORMER_PLAYERS]
    former = tuple(FormerPlayer(each, wins.get(each, 0), room.handicaps.get(each, 0)) for each in players)
    code = open_waiting_room(ROOM, setup_of(room), user, Keeper(room.owner_id, former))
    with transaction.atomic():
        if Room.objects.filter(pk=room.pk, table_code=room.table_code).update(table_code=code):
            RoomTable.objects.update_or_create(code=code, defaults={"room": room})
            return code
    facade.apply(code, commands.CloseTable())
    return Room.objects.filter(pk=room.pk).values_list("table_code", flat=True).first() or code


@receiver(sources.changed)
def _remember(table: Table, **_: Any) -> None:
    """Saves the table's set-up and handicaps to its room.

    The table is read again under the room's row lock, so a late task cannot save an older state.
    """
    if table.source != ROOM.name:
        return
    with transaction.atomic():
        room = (
            Room.objects.select_for_update(of=["self"])
            .filter(tables=table.code, table_code=table.code)
            .first()
        )
        if room and (latest := facade.load_table(table.code)):
            handicaps = {each.player: each.handicap for each in latest.former}
            handicaps |= {seat.player: seat.handicap for seat in latest.seats if not seat.bot}
            room.handicaps = {player: ms for player, ms in handicaps.items() if ms}
            room.setup = msgspec.to_builtins(latest.setup)
            room.save(update_fields=["setup", "handicaps"])


def tell_table(room: Room, command: commands.Command) -> None:
    if table := live_table(room):
        with suppress(NoTable):
            facade.apply(table.code, command)


def reset_score(room: Room) -> None:
    tell_table(room, commands.ResetScores())
    Room.objects.filter(pk=room.pk).update(score_since=timezone.now())


def delete(room: Room) -> None:
    """Its games stay with their players."""
    tell_table(room, commands.CloseTable())
    room.delete()


def send_out(owner: User, other: User) -> None:
    """Removes a blocked user from the tables of the owner's rooms.

    If the store is down they keep their seat, but cannot take another.
    """
    with suppress(*OUTAGES):
        for room in owner.rooms.all():
            tell_table(room, commands.Expel(str(other.pk)))
