"""A player's profile."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.ladder import charts, profile
from games.models import Pool
from games.replays.finding import Search

LATEST_MATCHES = 10
RANKS_SHOWN = 10_000
PATTERN_NAMES = {
    "pair": _("Pair"),
    "sandwich": _("Sandwich"),
    "marriage": _("Marriage"),
    "affair": _("Affair"),
}


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if "\0" in name:  # which PostgreSQL refuses to compare
        raise Http404
    player = get_object_or_404(User.objects.named(name))
    viewer_id = request.user.pk
    reactions = profile.reactions(player.pk)
    context = {
        "player": player,
        "pools": [
            (Pool(record.pool).label, record, charts.line(profile.rating_history(player.pk, record.pool)))
            for record in profile.records(player.pk, RANKS_SHOWN)
        ],
        "reactions": reactions,
        "histogram": charts.histogram(reactions.scores),
        "patterns": [(PATTERN_NAMES.get(row.pattern, row.pattern), row) for row in reactions.patterns],
        "matches": Search(viewer_id, player.pk).page(LATEST_MATCHES).matches,
        "versus": profile.head_to_head(viewer_id, player.pk)
        if viewer_id and viewer_id != player.pk
        else None,
    }
    return render(request, "games/ladder/player.html", context)
