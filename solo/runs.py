"""A run's life: begun, taken up by a socket, saved pile by pile, and finished."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import User
from games.moderation.locks import lock_user
from games.stats.reactions import keep_run_reflexes
from solo import boards, courses, progress, scores
from solo.courses import Course, Pile
from solo.models import GRACE, Mode, Run, day_of


def _race_news(data: notices.Data) -> str:
    if data["won"] > data["lost"]:
        return _("Somebody beat your run, %(won)s to %(lost)s.") % data
    if data["won"] == data["lost"]:
        return _("Somebody drew with your run, %(won)s to %(lost)s.") % data
    return _("Your ghost won a race, %(lost)s to %(won)s.") % data


RACED = notices.register(
    notices.Kind("run_raced", _race_news, lambda data: reverse("run", args=[data["run"]]))
)


def daily_course(day: date) -> Course:
    return courses.daily(day.toordinal(), settings.PACES_MS["normal"])


@transaction.atomic
def start(user: User, mode: Mode, course: Course, now: datetime, ghost: Run | None = None) -> Run:
    """Safe to repeat. There is one try at a daily, after which it is practice, and one at each ghost.

    Any other run replaces the user's unfinished one of its kind.
    """
    lock_user(user)
    own, day = Run.objects.filter(user=user), day_of(now)
    if ghost and (raced := own.filter(ghost=ghost).first()):
        return raced
    if mode == Mode.DAILY and (tried := own.filter(mode=mode, day=day).first()):
        if not tried.ended_at:
            return tried
        mode = Mode.PRACTICE
    if mode not in (Mode.DAILY, Mode.RACE):
        for unfinished in own.filter(mode=mode, ended_at=None).select_for_update():
            if (unfinished.course, unfinished.day, unfinished.stored_piles) == (course, day, []):
                return unfinished
            give_up(unfinished, now)
    stored = msgspec.to_builtins(course)
    is_scored = mode not in (Mode.PRACTICE, Mode.RACE) and not course.hints
    return own.create(
        user=user,
        mode=mode,
        day=day,
        started_at=now,
        stored_course=stored,
        focus=course.focus,
        ghost=ghost,
        is_scored=is_scored,
    )


@transaction.atomic
def take_up(run_id: str, user_id: int, socket: str, now: datetime) -> Run | None:
    """Make this socket the run's only one. None if the user has no such run."""
    row = Run.objects.filter(id=run_id, user_id=user_id)
    row.filter(ended_at=None).update(socket=socket)
    run = row.select_related("user", "ghost__user").first()
    if run and run.has_lapsed(now) and not give_up(run, now):
        return None
    return run


def save(run_id: str, socket: str, piles: Sequence[Pile], ended_at: datetime | None) -> bool:
    """Returns False, having done nothing, if the run is no longer this socket's."""
    row = Run.objects.filter(id=run_id, socket=socket, ended_at=None)
    if not ended_at:
        return bool(row.update(stored_piles=msgspec.to_builtins(piles)))
    with transaction.atomic():
        if run := row.select_for_update().first():
            run.stored_piles = msgspec.to_builtins(piles)
            _finish(run, ended_at)
        return run is not None


def give_up(run: Run, now: datetime) -> bool:
    """End a run that its player left, with its row locked. Returns whether there was anything to keep."""
    if not run.stored_piles:
        run.delete()
        return False
    _finish(run, now)
    return True


def close_lapsed(now: datetime) -> None:
    lapsed = Run.objects.filter(ended_at=None, day__lt=day_of(now - GRACE))
    for run_id in list(lapsed.values_list("id", flat=True)[:1000]):
        with transaction.atomic():
            if run := lapsed.select_for_update().filter(id=run_id).first():
                give_up(run, now)


def _finish(run: Run, now: datetime) -> None:
    course, piles = run.course, run.piles
    total = scores.final_tally(course, piles)
    run.ended_at, run.socket, run.device = now, "", scores.device_of(piles)
    run.time_ms, run.taken = total.time_ms, total.taken
    run.save()
    if course.ghost:
        if run.ghost and run.ghost.user_id != run.user_id:
            won, lost = scores.race_score(scores.heats(course, piles))
            notices.notify(run.ghost.user_id, RACED, run=run.id, won=won, lost=lost)
    # A hint or a look at the ghost's replay tells when to slap, so those times say nothing of the player.
    elif not course.hints:
        reflexes = list(_reflexes(piles))
        keep_run_reflexes(run.user_id, run.id, reflexes)
        chances = [(each["pattern"], each.get("score")) for each in reflexes if each["pattern"]]
        progress.note(run.user_id, now, chances, run=run)
        boards.enter(run)


def _reflexes(piles: Sequence[Pile]) -> Iterator[dict[str, Any]]:
    before = 0
    for pile in piles:
        for slap in (*pile.false_slaps, *filter(None, [pile.slap])):
            yield {
                "card": before + slap.card,
                "outcome": "won" if slap is pile.slap else "false",
                "pattern": pile.pattern if slap is pile.slap else "",
                "score": slap.score,
                "claimed": slap.reaction,
                "elapsed": slap.elapsed,
                "round_trip": slap.round_trip,
            }
        before += len(pile.cards)
        if not (pile.slap or pile.is_cut):
            yield {"card": before, "outcome": "missed", "pattern": pile.pattern}
