"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.preferences import avatar_of
from games.ladder import charts, profile
from games.matches.search import Search
from games.models import Pool

LATEST_MATCHES = 5


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    player = User.objects.find_or_404(name)
    context = {
        "player": player,
        "avatar": avatar_of(player),
        "pools": [(Pool(record.pool).label, record) for record in profile.records(player)],
        "matches": Search(request.user.pk, player.pk).page(LATEST_MATCHES).matches,
    }
    return render(request, "games/ladder/player.html", context)


@require_safe
@never_cache
def figures(request: HttpRequest, name: str) -> HttpResponse:
    """The charts, and the viewer's record against the player. A profile fetches them once it is shown."""
    player = User.objects.find_or_404(name)
    viewer_id = request.user.pk
    pools = player.ratings.filter(games__gt=0).values_list("pool", flat=True)
    reactions = profile.reactions(player.pk)
    context = {
        "charts": {pool: charts.line(profile.rating_history(player.pk, pool)) for pool in pools},
        "reactions": reactions,
        "histogram": charts.histogram(reactions.scores),
        "versus": profile.head_to_head(viewer_id, player.pk)
        if viewer_id and viewer_id != player.pk
        else None,
    }
    return render(request, "games/ladder/figures.html", context)


@require_safe
@never_cache
def history(request: HttpRequest, name: str) -> HttpResponse:
    """Their progress and their tournaments, which a profile fetches last."""
    player = User.objects.find_or_404(name)
    return render(request, "games/ladder/history.html", {"player": player})
