"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.preferences import avatar_of
from games.ladder import charts, profile
from games.matches.search import Search
from games.models import Pool

LATEST_MATCHES = 10


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    viewer_id = request.user.pk
    reactions = profile.reactions(player.pk)
    context = {
        "player": player,
        "avatar": avatar_of(player),
        "pools": [
            (Pool(record.pool).label, record, charts.line(profile.rating_history(player.pk, record.pool)))
            for record in profile.records(player.pk)
        ],
        "reactions": reactions,
        "histogram": charts.histogram(reactions.scores),
        "matches": Search(viewer_id, player.pk).page(LATEST_MATCHES).matches,
        "versus": profile.head_to_head(viewer_id, player.pk)
        if viewer_id and viewer_id != player.pk
        else None,
    }
    return render(request, "games/ladder/player.html", context)
