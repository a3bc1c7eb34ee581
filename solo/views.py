"""The pages on which runs begin, are played and are looked back on."""

from datetime import date

import msgspec
from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import ensure_player
from accounts.limits import is_over_limit
from games.matches import sources
from games.models import Maintenance
from games.referee.length import minutes_by_length
from games.replays.analysis import highlights
from games.replays.playback import Show
from games.rules.house import MIN_SEATS
from games.templatetags.figures import PACE_NAMES, PATTERN_NAMES
from games.views.leaderboard import page_of
from solo import boards, campaign, courses, runs, scores
from solo.events import Narrator
from solo.models import Device, Mode, Run, Star, day_of, end_of
from solo.results import Result, chart_of, faces

BOARD_ROWS = 25
RACES_SHOWN = 20
FIRST_DAY = date(2000, 1, 1)

_shows_and_starts = require_http_methods(["GET", "HEAD", "POST"])
_with_people = Run.objects.select_related("user", "ghost__user")


class DrillChoices(forms.Form):
    pattern = forms.ChoiceField(
        label=_("Pattern"), required=False, choices=[("", _("The usual four")), *PATTERN_NAMES.items()]
    )
    pace = forms.ChoiceField(label=_("Pace"), required=False, choices=PACE_NAMES)
    hints = forms.BooleanField(label=_("Show hints"), required=False)

    def course(self) -> courses.Course:
        """Call it once the form is valid."""
        chosen = self.cleaned_data
        pace_ms = settings.PACES_MS[chosen["pace"] or "relaxed"]
        return courses.drill(pace_ms, chosen["pattern"] or None, hints=chosen["hints"])


def _start(
    request: HttpRequest, mode: Mode, course: courses.Course, ghost: Run | None = None
) -> HttpResponse:
    user = ensure_player(request)
    if user.is_banned:
        return redirect("account")
    if Maintenance.objects.exists():
        return render(request, "games/no_new_games.html", status=503)
    if is_over_limit(request, "run"):
        return render(request, "429.html", status=429)
    return redirect(runs.start(user, mode, course, timezone.now(), ghost))


def _board(request: HttpRequest, name: str) -> dict[str, object]:
    device = request.GET.get("device", "")
    if device and device not in boards.DEVICES:
        raise Http404
    return page_of(request, boards.board(name, device), BOARD_ROWS) | {
        "devices": [("", _("Any device")), *((each.value, each.label) for each in boards.DEVICES)],
        "device": device,
        "device_names": {key: str(label) for key, label in Device.choices},
    }


def _own_record(request: HttpRequest, mode: Mode, focus: str = "") -> dict[str, object]:
    if not (user_id := request.user.pk):
        return {}
    return {
        "mode": mode,
        "best": boards.personal_best(user_id, mode, focus),
        "chart": chart_of(user_id, mode, focus),
    }


@_shows_and_starts
def daily(request: HttpRequest) -> HttpResponse:
    today = day_of(timezone.now())
    if request.method == "POST":
        return _start(request, Mode.DAILY, runs.daily_course(today))
    try:
        day = date.fromisoformat(request.GET.get("day") or today.isoformat())
    except ValueError:
        raise Http404 from None
    if not FIRST_DAY <= day <= today:
        raise Http404
    context: dict[str, object] = {
        "day": day,
        "day_before": date.fromordinal(day.toordinal() - 1) if day > FIRST_DAY else None,
        "day_after": end_of(day).date() if day < today else None,
        "miss_ms": scores.MISS_MS,
        "false_slap_ms": scores.FALSE_SLAP_MS,
    }
    context |= _board(request, day.isoformat()) | _own_record(request, Mode.DAILY)
    return render(request, "solo/daily.html", context)


@_shows_and_starts
def survival(request: HttpRequest) -> HttpResponse:
    course = courses.survival(settings.PACES_MS["normal"])
    if request.method == "POST":
        return _start(request, Mode.SURVIVAL, course)
    context = {"course": course} | _board(request, boards.SURVIVAL) | _own_record(request, Mode.SURVIVAL)
    return render(request, "solo/survival.html", context)


@_shows_and_starts
def drill(request: HttpRequest) -> HttpResponse:
    choices = DrillChoices(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and choices.is_valid():
        return _start(request, Mode.DRILL, choices.course())
    course = choices.course() if choices.is_valid() else courses.drill(settings.PACES_MS["relaxed"])
    context = {"form": choices, "patterns": course.patterns} | _own_record(request, Mode.DRILL, course.focus)
    return render(request, "solo/drill.html", context, status=200 if choices.is_valid() else 400)


@require_safe
@never_cache
def run_page(request: HttpRequest, run_id: str) -> HttpResponse:
    """Whoever has a run's link may see it once it has ended. Until then it is its player's table."""
    run = get_object_or_404(_with_people, id=run_id)
    if run.ended_at is None:
        is_own = run.user_id == request.user.pk
        return render(request, "solo/table.html" if is_own else "solo/unfinished.html", {"run": run})
    races = run.races.filter(ended_at__isnull=False).select_related("user").order_by("-started_at")
    return render(request, "solo/run.html", _result(request, run) | {"races": races[:RACES_SHOWN]})


@require_safe
@never_cache
def result_panel(request: HttpRequest, run_id: str) -> HttpResponse:
    """The part of a run's page that its table shows at the end."""
    run = get_object_or_404(_with_people, id=run_id, ended_at__isnull=False)
    return render(request, "solo/parts/result.html", _result(request, run) | {"is_at_table": True})


def _result(request: HttpRequest, run: Run) -> dict[str, object]:
    course = run.course
    paces = {pace_ms: pace for pace, pace_ms in settings.PACES_MS.items()}
    return {
        "run": run,
        "result": Result(run),
        "is_own": run.user_id == request.user.pk,
        "pace": paces.get(course.pace_ms, ""),
        "focus": run.focus,
    }


@require_safe
@gzip_page
def replay(request: HttpRequest, run_id: str) -> HttpResponse:
    run = get_object_or_404(_with_people, id=run_id, ended_at__isnull=False)
    narrator = Narrator(run.course)
    start = narrator.view(run.id, faces(run, str(_("Dealer"))))
    events = list(narrator.retell(run.piles))
    show = Show(events, (), highlights(events, run.course.patterns), start)
    return HttpResponse(msgspec.json.encode(show), content_type="application/json")


@_shows_and_starts
def race(request: HttpRequest, run_id: str) -> HttpResponse:
    """The page behind "Beat my run". It shows none of the cards."""
    ghost = get_object_or_404(_with_people, id=run_id, ended_at__isnull=False)
    if not (piles := scores.whole_piles(ghost.piles)):
        raise Http404
    if request.method == "POST":
        return _start(request, Mode.RACE, courses.race(ghost.course, piles), ghost)
    own = Run.objects.filter(user_id=request.user.pk, ghost=ghost).first() if request.user.pk else None
    context = {"ghost": ghost, "result": Result(ghost), "own": own, "avatar": faces(ghost)[0][1]}
    return render(request, "solo/race.html", context)


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    rungs = campaign.ladder(request.user.pk)
    context = {
        "rungs": rungs,
        "next_rung": campaign.next_rung(rungs),
        "stars": sum(len(rung.feats) for rung in rungs),
        "most_stars": len(rungs) * len(Star.Feat),
        "minutes": minutes_by_length(sources.setup(), MIN_SEATS),
    }
    return render(request, "solo/bots.html", context)


@require_safe
@never_cache
def after_bot_duel(request: HttpRequest, match_id: str) -> HttpResponse:
    """What a table's results add for someone who has beaten a bot: their stars, and the next one."""
    won = list(Star.objects.filter(match_id=match_id, user_id=request.user.pk or 0).select_related("match"))
    rungs = campaign.ladder(request.user.pk) if won else []
    for at, rung in enumerate(rungs):
        if rung.level.key == won[0].bot:
            context = {
                "rung": rung,
                "next_rung": rungs[at + 1] if at + 1 < len(rungs) else None,
                "length": campaign.length_of(won[0].match) or "sprint",
            }
            return render(request, "solo/parts/after_bot_duel.html", context)
    return HttpResponse(status=204)
