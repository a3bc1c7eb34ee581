"""The pages that teach the game."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.preferences import avatar_of
from games.bots.levels import BEGINNER
from games.learning.tutorial import tutorial
from games.matches import sources
from games.referee.table import Seat
from games.rules.house import CLASSIC, SPRINT
from games.rules.patterns import PATTERNS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    extras = [pattern for pattern in PATTERNS if pattern not in CLASSIC.patterns]
    context = {"extras": extras, "ranked": sources.ranked_setup().rules, "sprint": SPRINT}
    return render(request, "games/learning/rules.html", context)


@require_safe
def show_tutorial(request: HttpRequest) -> HttpResponse:
    script = tutorial(sources.setup(), _seats(request))
    return render(request, "games/learning/tutorial.html", {"script": msgspec.to_builtins(script)})


def _seats(request: HttpRequest) -> list[Seat]:
    name = request.user.get_username() or _("Newcomer")
    avatar = avatar_of(request.user) if isinstance(request.user, User) else ""
    return [Seat("learner", name, avatar=avatar), Seat("partner", BEGINNER.name, BEGINNER.key)]
