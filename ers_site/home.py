"""The home page: what the game is for a stranger, and their own news for someone who has played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.preferences import avatar_of
from games.bots.roster import on_duty
from games.ladder.entries import skill_of
from games.ladder.queue import SEATS
from games.matches import sources
from games.matches.claims import current_table
from games.matches.search import Search
from games.models import Match, Pool, Rating
from games.referee.length import likely_minutes, minutes_by_length
from games.rules.house import MIN_SEATS
from social import open_tables, presence

LATEST_MATCHES = 3


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    context = {
        "current_table": current_table(user.pk) if user else None,
        "bots": on_duty().values(),
        "minutes": minutes_by_length(sources.setup(), MIN_SEATS),
        "ranked": {pool: likely_minutes(sources.ranked_setup(pool), seats) for pool, seats in SEATS.items()},
        "open_tables": open_tables.with_free_seats(user.pk if user else None),
        "avatar": avatar_of(user) if user else "",
    }
    if user and (not user.is_guest or any(own.exists() for own in (user.seats, user.runs, user.friendships))):
        return render(request, "home/own.html", context | _own_figures(user))
    return render(request, "home/stranger.html", context)


def _own_figures(user: User) -> dict[str, object]:
    ratings = {rating.pool: rating for rating in Rating.objects.filter(user=user, games__gt=0)}
    return {
        "ratings": [
            (pool.label, skill_of(ratings[pool]).shown, ratings[pool].is_provisional)
            for pool in Pool
            if pool in ratings
        ],
        "online": presence.count_online(),
    }


@require_safe
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    """A game to watch and their own latest, which the page fetches once it is shown."""
    user_id = request.user.pk
    context = {
        "matches": Search(user_id, user_id).page(LATEST_MATCHES).matches if user_id else [],
        "live_game": Match.objects.filter(listed=True, status=Match.Status.OPEN).with_players().first(),
    }
    return render(request, "home/games.html", context)
