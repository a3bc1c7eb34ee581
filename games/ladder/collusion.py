"""Opens cases for boosting and for losing on purpose, as ranked games end."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts import notices
from accounts.models import User
from games.matches import sources
from games.models import Case, Match, MatchPlayer
from games.stats import thrown_games
from games.stats.thrown_games import Game, Side

NEW_ACCOUNT = timedelta(days=7)
MOST_LISTED = 100

WARNED = notices.register(
    notices.Kind(
        "short_losses",
        lambda data: gettext(
            "You have given up several ranked games early. Losing on purpose can get you banned."
        ),
    )
)


@receiver(sources.played)
def _look_into(match: Match, players: Sequence[MatchPlayer], **_: Any) -> None:
    if not match.rated:
        return
    first, last = min(players, key=_place), max(players, key=_place)
    if last.user_id and (_side(last, match).is_short or last.slaps == 0):
        _add_to_open_cases(match, first, last)
        games = _latest(last.user_id, Case.Cause.THROWING)
        fed = thrown_games.fed_to(games, first.user_id) if first.user_id else []
        _open(last.user_id, Case.Cause.THROWING, match, fed or thrown_games.sandbagged(games))
        if first.user_id:
            _open(first.user_id, Case.Cause.BOOSTING, match, fed)
        short = thrown_games.short_losses(games)
        if len(short) == thrown_games.WARN_AT and short[0].match == match.id:
            notices.notify(last.user_id, WARNED)
    if first.user_id and last.user_id:
        games = _latest(first.user_id, Case.Cause.BOOSTING)
        _open(first.user_id, Case.Cause.BOOSTING, match, thrown_games.boosted(games))


def _add_to_open_cases(match: Match, winner: MatchPlayer, loser: MatchPlayer) -> None:
    of_winner = Q(user=winner.user_id or 0, cause=Case.Cause.BOOSTING)
    of_loser = Q(user=loser.user_id or 0, cause=Case.Cause.THROWING)
    for case in Case.objects.filter(of_winner | of_loser, status=Case.Status.OPEN):
        listed = list(dict.fromkeys([*(case.games or ()), match.id]))[:MOST_LISTED]
        Case.objects.filter(pk=case.pk).update(games=listed)


def _place(player: MatchPlayer) -> int:
    return player.place or 0


def _side(seat: MatchPlayer, match: Match, feeders: Collection[int] = ()) -> Side:
    is_quick = match.cards_laid < min(thrown_games.SHORT, match.setup["rules"]["limit"] or thrown_games.SHORT)
    return Side(seat.user_id, bool(seat.absence) or is_quick, seat.slaps, seat.user_id in feeders)


def _latest(user_id: int, cause: str) -> list[Game]:
    """Newest first, and only since the last case of this kind, which has had the earlier ones."""
    own = MatchPlayer.objects.filter(user_id=user_id, match__rated=True, match__status=Match.Status.FINISHED)
    if earlier := Case.objects.filter(user_id=user_id, cause=cause).order_by("-id").first():
        own = own.filter(created_at__gt=earlier.created_at)
    ids = list(
        own.order_by("-created_at", "-match_id").values_list("match", flat=True)[: thrown_games.LOOKED_AT]
    )
    tables: defaultdict[str, list[MatchPlayer]] = defaultdict(list)
    for seat in MatchPlayer.objects.filter(match__in=ids).select_related("match").defer("match__deal"):
        tables[seat.match_id].append(seat)
    others = {seat.user_id for seats in tables.values() for seat in seats if seat.user_id} - {user_id}
    feeders = (
        _feeders(user_id, others, tables[ids[0]][0].match) if ids and cause == Case.Cause.BOOSTING else ()
    )
    games = []
    for seats in map(tables.__getitem__, ids):
        mine, match = next(seat for seat in seats if seat.user_id == user_id), seats[0].match
        other = max(seats, key=_place) if mine.place == 1 else min(seats, key=_place)
        sides = (_side(seat, match, feeders) for seat in (mine, other))
        games.append(Game(match.id, mine.place == 1, *sides))
    return games


def _feeders(user_id: int, others: Collection[int], latest: Match) -> set[int]:
    with_user = MatchPlayer.objects.filter(match=OuterRef("match"), user_id=user_id)
    elsewhere = MatchPlayer.objects.filter(
        ~Exists(with_user) | Q(place=1), user=OuterRef("pk"), match__rated=True
    )
    new = User.objects.filter(pk__in=others, date_joined__gt=latest.created_at - NEW_ACCOUNT)
    return set(new.exclude(Exists(elsewhere)).values_list("pk", flat=True))


def _open(user_id: int, cause: str, match: Match, games: Sequence[Game]) -> None:
    if not games:
        return
    ids = [game.match for game in games]
    earlier = Case.objects.filter(user_id=user_id, cause=cause)
    if not earlier.filter(Q(status=Case.Status.OPEN) | Q(match__in=ids)).exists():
        Case.objects.create(user_id=user_id, cause=cause, match=match, games=ids)
