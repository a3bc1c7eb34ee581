"""The panels of playing alone that several pages have."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from games.bots.levels import Level
from games.ladder import charts
from solo import boards, campaign, runs
from solo.models import Mode, Run, day_of, end_of
from solo.progress import progress_of
from solo.results import Result, score_words

LATEST_RUNS = 5

register = template.Library()
register.filter("score", score_words)


@register.simple_tag
def todays_daily(user: User) -> dict[str, Any]:
    today = day_of(timezone.now())
    run = Run.objects.filter(user_id=user.pk, mode=Mode.DAILY, day=today).first() if user.pk else None
    streak, result = boards.streak(user.pk, today) if user.pk else None, None
    if run and run.ended_at and streak:
        run.user = user
        result = Result(run)
        result.streak = streak.current
    return {
        "course": runs.daily_course(today),
        "turns_at": end_of(today),
        "run": run,
        "result": result,
        "streak": streak,
    }


@register.simple_tag
def next_bot(user: User, bots: Iterable[Level]) -> campaign.Rung | None:
    return campaign.next_rung(campaign.ladder(user.pk, bots))


@register.inclusion_tag("solo/parts/progress.html", takes_context=True)
def progress(context: template.RequestContext, player: User) -> dict[str, Any]:
    request = context.request
    is_own = request.user.pk == player.pk
    found = progress_of(player.pk, with_private=is_own)
    chosen = request.GET.get("pattern", "")
    chosen = chosen if chosen in found.history else ""
    history = found.history.get(chosen, [])
    bests = (boards.personal_best(player.pk, mode) for mode in (Mode.DAILY, Mode.SURVIVAL, Mode.DRILL))
    finished = player.runs.filter(ended_at__isnull=False).order_by("-started_at")
    return {
        "request": request,
        "is_own": is_own,
        "progress": found,
        "chosen": chosen,
        "chart": charts.line(history),
        "latest_ms": history[-1][1] if history else None,
        "bests": [best for best in bests if best],
        "streak": boards.streak(player.pk, day_of(timezone.now())),
        "runs": finished[:LATEST_RUNS],
    }
