"""What becomes of a user's runs and stars when they sign up, sign in elsewhere, or download their data."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from accounts.merging import Games
from accounts.models import User
from games.models import MatchPlayer, Reflex
from solo import boards, runs
from solo.models import Mode, Performance, Run, Star


@receiver(signals.joined)
def _enter_boards(user: User, **_: Any) -> None:
    boards.enter_anew(user)


@receiver(signals.counting_games)
def _count(guest: User, **_: Any) -> Games:
    return Games(guest.runs.exclude(stored_piles=[]).count(), shared=0)


@receiver(signals.merging)
def _move(guest: User, user: User, **_: Any) -> None:
    for unfinished in guest.runs.filter(ended_at=None).select_for_update():
        runs.give_up(unfinished, timezone.now())
    own_dailies = user.runs.filter(mode=Mode.DAILY).values("day")
    # A daily keeps the streak going but is not scored: a member could try as many guests, and bring the best.
    guest.runs.filter(mode=Mode.DAILY).update(is_scored=False)
    guest.runs.filter(mode=Mode.DAILY, day__in=own_dailies).update(mode=Mode.PRACTICE)
    guest.runs.filter(ghost__in=user.runs.exclude(ghost=None).values("ghost")).update(ghost=None)
    guest.runs.update(user=user)
    Reflex.objects.filter(user=guest).exclude(run="").update(user=user)
    # The seats have moved by now, except in games that both played.
    left_behind = MatchPlayer.objects.filter(user=guest).values("match")
    Performance.objects.filter(user=guest).exclude(match__in=left_behind).update(user=user)
    Star.objects.filter(user=guest).update(user=user)
    boards.enter_anew(user)


@receiver(signals.exporting)
def _export(user: User, **_: Any) -> dict[str, Any]:
    columns = (field.attname for field in Run._meta.concrete_fields if field.name not in ("user", "socket"))
    performances = ("at", "match_id", "run_id", "is_private", "median_ms", "best_ms", "patterns")
    return {
        "runs": [
            {name.removeprefix("stored_"): value for name, value in run.items()}
            for run in user.runs.order_by("started_at").values(*columns)
        ],
        "board_entries": list(user.entries.order_by("id").values("board", "device", "run_id")),
        "performances": list(user.performances.order_by("at").values(*performances)),
        "stars": list(user.stars.order_by("id").values("bot", "feat", "match_id")),
    }
