"""The pages that teach the game."""

from random import Random

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.bots.levels import BEGINNER
from games.learning.drill import drill
from games.learning.tutorial import tutorial
from games.live import setups
from games.referee.table import Seat
from games.rules.house import CLASSIC
from games.rules.patterns import PATTERNS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    extras = [pattern for pattern in PATTERNS if pattern not in CLASSIC.patterns]
    return render(
        request, "games/learning/rules.html", {"extras": extras, "ranked": setups.ranked_setup().rules}
    )


@require_safe
def show_tutorial(request: HttpRequest) -> HttpResponse:
    script = tutorial(setups.setup(), _seats(request))
    return render(request, "games/learning/tutorial.html", {"script": msgspec.to_builtins(script)})


@require_safe
def show_drill(request: HttpRequest) -> HttpResponse:
    script = drill(setups.setup(), _seats(request), Random())
    context = {"script": msgspec.to_builtins(script), "paces": settings.PACES_MS}
    return render(request, "games/learning/drill.html", context)


def _seats(request: HttpRequest) -> list[Seat]:
    name = request.user.get_username() or _("Newcomer")
    return [Seat("learner", name), Seat("partner", BEGINNER.name, BEGINNER.key)]
